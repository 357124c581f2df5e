"""What the player reports."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

Kind = Literal[
    "add", "move", "remove", "stroke", "pick", "row", "select",
    "rest", "resume", "next", "previous", "save",
]  # fmt: skip
UNANSWERED = ("rest", "resume")  # as in outbox.js


@dataclass(frozen=True)
class Gesture:
    """What the user did. Positions are on the panel's axes."""

    kind: Kind
    number: int = 0  # rises from each gesture to the next
    film: str = ""  # the identity of the one that was on screen
    frame: int = 0
    panel: int = 0
    index: int = 0  # of a centre; or a row's number
    path: Sequence[Sequence[float]] = ()
    continues: bool = False  # a later part of a drag that was already reported
    format: Literal["png", "svg"] = "png"  # to save in
    zooms: Sequence[Sequence[Sequence[float]] | None] = ()  # each panel's ranges, if it is zoomed
