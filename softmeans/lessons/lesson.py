"""What a lesson is, and the small stages that its figures stand on."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from softmeans.charts.axes import axis, hidden_axis, layout
from softmeans.charts.film import Film, Plotly, Timeline
from softmeans.charts.view import View, make_view
from softmeans.tables import Recipe, prepare, table_from_frame


@dataclass(frozen=True)
class Figure:
    text: str
    formula: str  # LaTeX
    film: Callable[[], Film]


@dataclass(frozen=True)
class Lesson:
    claim: str
    figures: Sequence[Figure]


def plane(X: np.ndarray) -> View:
    names = ("x", "y")[: X.shape[1]]
    table = table_from_frame(pd.DataFrame(X, columns=names), "Lesson")
    return make_view(prepare(table, Recipe(names, scaling="none")))


def number_line(rows: Sequence[float], limits: list[float], yaxis: Plotly | None = None) -> View:
    """One column, with its dots in a row at height 0."""
    view = plane(np.array(rows, dtype=float)[:, None])
    axes = layout(axis("", limits, dtick=1), yaxis or hidden_axis([-0.5, 1]))
    return replace(view, dots=view.project(view.rows), layout=axes)


def dial(
    label: str,
    captions: Sequence[str],
    ticks: Sequence[str],
    ends: tuple[str, str],
    stops: Sequence[int] = (),
) -> Timeline:
    """By default a clicker crosses it in four presses."""
    quarters = np.linspace(0, len(ticks) - 1, 5).round().astype(int).tolist()
    return Timeline(captions, ticks, "dial", label, ends, stops=list(stops) or quarters)
