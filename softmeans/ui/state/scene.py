"""Every setting of the app in one record, with the values that each may take."""

from collections.abc import Collection
from dataclasses import dataclass, field, fields, replace
from typing import Any, TypeVar

from algorithms import COVARIANCE_MODELS
from softmeans.charts.temperature import NOTCHES
from softmeans.lessons import LESSONS
from softmeans.results import METHODS
from softmeans.results.methods.interface import Centers
from softmeans.tables import EXAMPLES, SHAPES, Recipe
from softmeans.tables.photos import PHOTOS
from softmeans.tables.reading.limits import MAX_COLUMNS, MAX_ROWS
from softmeans.tables.shapes import RANGES

T = TypeVar("T")

UPLOAD, DRAWING = "upload", "drawing"
USUAL, SEPARATING, COMPONENTS = 0, -1, -2  # views. The usual one is a map, or else components.
MOST_K = 50
SEEDS = range(1_000_000)
STARTS = {
    "k-means++": "k-means++",
    "random": "Random rows",
    "farthest": "Farthest points",
    "best": "Best of many",
}
TABS = {
    "Columns": {"columns": ""},
    "Rules": {"rules": ""},
    "Rows": {"typical": "Typical rows", "unusual": "Unusual rows"},
    "Checks": {
        "why": "Why this split",
        "silhouette": "Silhouette",
        "stability": "Stability",
        "labels": "Known labels",
    },
    "For a paper": {"fits": "Table of fits", "estimates": "Estimates", "methods": "Methods"},
    "Another file": {"file": ""},
}
SPREADS = [tenths / 10 for tenths in range(2, 31)]
WIDTHS = [0.1, 0.2, 0.35, 0.5, 0.7, 1.0, 1.4, 2.0, 3.0, 5.0, 10.0]


def setting(default: T, allowed: Collection[T]) -> T:
    return field(default=default, metadata={"allowed": allowed})


def _range_of(name: str) -> range:
    least, most = RANGES[name]
    return range(int(least), int(most) + 1)


@dataclass(frozen=True)
class Scene:
    data: str = setting("blobs", [*EXAMPLES, *SHAPES, UPLOAD, DRAWING])
    rows: int = setting(500, _range_of("rows"))
    clusters: int = setting(4, _range_of("clusters"))
    spread: float = setting(1.0, SPREADS)
    columns: int = setting(2, _range_of("columns"))
    data_seed: int = setting(39, SEEDS)  # its default runs travel far and end well
    recipe: Recipe | None = None  # None is the table's default
    across: int = setting(USUAL, range(COMPONENTS, 10_000))  # a feature, from 1
    up: int = setting(2, range(1, 10_000))

    k: int = setting(4, range(1, MOST_K + 1))
    start: str = setting("random", STARTS)
    seed: int = setting(0, SEEDS)
    placed: Centers = ()  # centres put by hand, in X's space
    step: int = setting(-1, range(-1, 10_000))  # the frame that the user paused on, if any

    arithmetic: bool = setting(False, [False, True])
    row: int = setting(0, range(MAX_ROWS + 1))  # that the arithmetic follows; 0 picks one

    method: str = setting("lloyd", ["lloyd", "kernel"])
    show: str = setting("run", ["run", "versus", "restarts"])
    width: float = setting(1.0, WIDTHS)
    covariance: str = setting("full", COVARIANCE_MODELS)

    centres: str = setting("fixed", ["fixed", "refitted"])
    heat: int = setting(NOTCHES * 11 // 20, range(NOTCHES + 1))
    pair: int = setting(0, range(MOST_K))

    k_max: int = setting(0, [0, *range(2, MOST_K + 1)])  # 0 lets the range grow by itself
    reference: str = setting("pca", ["pca", "box"])
    twin: str = setting("gaussian", ["gaussian", "uniform", "shuffled", "none"])
    evidence: str = setting("none", ["none", "shapes", "stability", "task"])
    target: int = setting(0, range(MAX_COLUMNS + 1))  # the column to predict, from 1
    result: str = setting("recommended", METHODS)
    detail: str = setting("columns", [name for tab in TABS.values() for name in tab])
    saved: bool = False  # Results shows the file that was opened, instead of a fit

    photo: str = setting("pagoda", [*PHOTOS, UPLOAD])
    colours: int = setting(6, range(2, MOST_K + 1))
    repaint: str = setting("lloyd", ["lloyd", "temperature"])

    lesson: int = setting(1, range(1, len(LESSONS) + 1))
    part: int = setting(1, range(1, max(len(lesson.slides) for lesson in LESSONS) + 1))
    present: bool = setting(False, [False, True])

    @property
    def private(self) -> bool:
        """The data is the visitor's own, so nothing that derives from it may go in a link."""
        return self.data in (UPLOAD, DRAWING)

    @property
    def seeding(self) -> str:
        """The rule for a single start."""
        return "k-means++" if self.start == "best" else self.start

    def changed(self, **changes: Any) -> "Scene":
        """The scene after some changes, without the settings that they outdate."""
        new = replace(self, **changes)
        moved = {name for name, value in changes.items() if value != getattr(self, name)}
        resets: dict[str, Any] = {}
        if moved & {"data", "columns"}:
            resets |= {"recipe": None, "row": 0, "target": 0}
        if moved & {"data", "columns", "recipe"}:
            resets |= {"across": 0, "up": 2}
        if moved & {"data", "clusters"} and not new.private:
            resets["k"] = EXAMPLES[new.data].k if new.data in EXAMPLES else new.clusters
        if "data" in moved and self.start == _usual_start(self.data):
            resets["start"] = _usual_start(new.data)
        if moved & {*RANGES, "data", "data_seed", "recipe", "k", "start", "seed"}:
            resets |= {"placed": (), "pair": 0}
        if moved & {"data", "recipe", "result"}:
            resets["saved"] = False
        if "lesson" in moved:
            resets["part"] = 1
        if moved - {"present", "step", "arithmetic", "row", "evidence", "target"}:
            resets["step"] = -1
        return replace(self, **resets | changes)


def _usual_start(data: str) -> str:
    """Made-up data is for watching the centres travel; real data deserves a good start."""
    return "random" if data in (*SHAPES, DRAWING) else "k-means++"


SETTINGS = {field.name: field for field in fields(Scene) if "allowed" in field.metadata}


def is_allowed(name: str, value: object) -> bool:
    return value in SETTINGS[name].metadata["allowed"]
