"""A film: a chart or an animation, computed in advance. One with no timeline is a still.

Each panel has Plotly's axes and fixed traces. What changes from frame to frame is a mark, whose
arrays have one entry a frame on their first axis. A mark that runs out holds its last entry.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np

from softmeans.charts.palette import readable_on

Plotly = dict[str, Any]  # a trace, an axis, a layout or a figure, in Plotly's own schema
REST = 255  # in place of a cluster's number: all those that a hover has no room for


@dataclass(frozen=True, eq=False)
class Cloud:
    """The rows as dots, with what hovering over one reveals."""

    points: np.ndarray  # (frames, n, 2)
    colors: np.ndarray  # (states, n, 3)
    members: np.ndarray  # (states, n, few): each row's likeliest clusters, or REST
    shares: np.ndarray  # (states, n, few): per cent in each of those
    rows: np.ndarray  # (n,): row numbers, as the user counts them
    columns: Sequence[str]
    values: Sequence[Sequence[str]]  # (columns, n), as the table has them
    unlisted: str  # a line on any other columns
    names: Sequence[str]  # of the clusters
    hues: Sequence[Sequence[str]]  # (states, clusters): the colour of each, in the order of `names`
    states: Sequence[int] | None = None  # for each frame; frames may share their colours
    ringed: np.ndarray | None = None  # (frames, n): rows to pick out
    rest: str = field(default="Other clusters", init=False)


@dataclass(frozen=True, eq=False)
class Paths:
    """Lines or outlines: cells, ellipses, curves, bars."""

    points: np.ndarray  # (frames * rate, paths, vertices, 2)
    colors: Sequence[str]  # for each path, or one for all
    width: float = 1.5
    opacity: float = 1.0
    fill: float = 0.0  # the opacity of the inside
    dashed: bool = False
    glide: bool = True  # vertices correspond from frame to frame, so they may slide
    rate: int = 1  # entries a frame, for shapes that change too much to slide
    under: bool = False  # drawn beneath the dots
    kind: str = field(default="paths", init=False)


@dataclass(frozen=True, eq=False)
class Markers:
    """Centres, cursors and labels."""

    points: np.ndarray  # (frames, markers, 2); NaN hides a marker
    colors: Sequence[str]
    labels: Sequence[Sequence[str]] = ((),)  # (frames, markers)
    style: Literal["centre", "dot", "text"] = "dot"
    trail: bool = False
    # "move" reports the drag to Python; "scrub" picks the frame whose marker is nearest.
    drag: Literal["move", "scrub"] | None = None
    kind: str = field(default="markers", init=False)
    label_colors: Sequence[str] = field(init=False)

    def __post_init__(self) -> None:
        on_disc = self.style == "centre"
        object.__setattr__(
            self, "label_colors", readable_on(self.colors) if on_disc else self.colors
        )


@dataclass(frozen=True, eq=False)
class Shading:
    """A picture that is stretched over a part of the plane."""

    images: Sequence[str]  # data URIs
    entries: Sequence[int]  # for each frame; frames may share their picture
    corners: np.ndarray  # (2, 2): the top left, and the bottom right
    under: bool = field(default=True, init=False)
    kind: str = field(default="shading", init=False)


Mark = Paths | Markers | Shading


@dataclass(frozen=True)
class Block:
    """A part of a worked sheet. The table's first line is its headings."""

    title: str
    lines: Sequence[str] = ()
    table: Sequence[Sequence[str]] = ()


@dataclass(frozen=True, eq=False)
class Panel:
    layout: Plotly
    traces: Sequence[Plotly] = ()
    cloud: Cloud | None = None
    marks: Sequence[Mark] = ()
    title: str = ""
    note: str = ""
    tool: Literal["centres", "paint", "erase", "pick", "select"] | None = None
    brush: float = 0.0  # the radius of the paint and erase tools, along x
    action: str = ""  # the label of a button that reports this panel as picked


@dataclass(frozen=True)
class Timeline:
    captions: Sequence[str]  # a sentence a frame
    ticks: Sequence[str]  # what the handle reads at each frame
    # "steps" play one beat at a time, a "dial" turns smoothly, and "hidden" has no bar.
    kind: Literal["steps", "dial", "hidden"] = "steps"
    label: str = "Step"
    ends: tuple[str, str] = ("", "")
    play: str = "Play"
    backwards: bool = False  # play, and a clicker, run from the last frame to the first
    stops: Sequence[int] = ()  # ascending: where a clicker pauses, if not on every frame
    start: int = 0
    autoplay: bool = False
    loop: bool = False


@dataclass(frozen=True, eq=False)
class Film:
    name: str
    panels: Sequence[Panel]
    grid: Sequence[str] = ("a",)  # rows of equal cells; "a" is the first panel, "b" the second
    timeline: Timeline | None = None
    hint: str = ""  # on what to do with it
    key: str = ""  # on how to read it. Unlike the hint, this is in a saved copy too.
    lead: Sequence[str] = ()  # what the page says around it, for a saved copy to say too
    sheets: Sequence[Sequence[Block]] = ()  # the arithmetic of each frame, in the grid's cell "z"
    height: int | None = None  # of the grid; None fills the window
    tallest: int = 1100  # when it fills the window
    presenting: bool = False  # large type, for a room
    identity: str = (
        ""  # a new film with the same identity carries on from the frame that is showing
    )
    gestures: Sequence[str] = ()  # the kinds of gesture that someone is listening for
    heard: int = 0  # the number of the last gesture that this film answers
