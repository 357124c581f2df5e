"""What a lesson is, and the small views that its figures are drawn on."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from algorithms import match_clusters
from softmeans.charts.axes import axis, hidden_axis, layout
from softmeans.charts.film import Film, Plotly, Timeline
from softmeans.charts.view import View, plain_view


@dataclass(frozen=True)
class Slide:
    text: str
    formula: str  # LaTeX
    written: str  # the same in plain text, for a saved copy
    film: Callable[[], Film]


@dataclass(frozen=True)
class Lesson:
    claim: str
    slides: Sequence[Slide]


def plane(X: np.ndarray) -> View:
    return plain_view(X, ("x", "y")[: X.shape[1]])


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


def against(states: list[np.ndarray], groups: np.ndarray) -> tuple[list[np.ndarray], np.ndarray]:
    """Each labelling numbered to follow the one before, and its share of rows that are right."""
    steady = [groups]
    for labels in states:
        steady.append(np.argsort(match_clusters(labels, steady[-1], 2))[labels])
    same = np.mean(np.array(steady[1:]) == groups, axis=1)
    return steady[1:], np.maximum(same, 1 - same)
