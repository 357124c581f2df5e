"""What the player reports."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Gesture:
    """What the user did. Positions are on the panel's axes."""

    kind: Literal[
        "add",
        "move",
        "remove",
        "stroke",
        "pick",
        "select",
        "rest",
        "resume",
        "next",
        "previous",
        "save",
    ]
    frame: int = 0
    panel: int = 0
    index: int = 0  # of the centre
    path: Sequence[Sequence[float]] = ()
    continues: bool = False  # a later part of a drag that was already reported
    format: Literal["png", "svg"] = "png"  # to save in
    zooms: Sequence[Sequence[Sequence[float]] | None] = ()  # each panel's ranges, if it is zoomed
