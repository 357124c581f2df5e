"""How rows move between clusters as K grows: a bar for each K, joined by ribbons of rows."""

from collections.abc import Sequence

import numpy as np

from algorithms import cross_counts
from softmeans.charts.axes import axis, hidden_axis, layout
from softmeans.charts.curves import for_json, upright
from softmeans.charts.film import Panel, Plotly
from softmeans.charts.palette import HUES, Legend, translucent

HALF_BAR = 0.09
SPACE = 0.25  # between a K's clusters, in all, as a share of the rows
THINNEST = 0.004  # of the rows: a thinner ribbon could not be seen
ALONG = np.linspace(0, 1, 9)
EASED = ALONG * ALONG * (3 - 2 * ALONG)


def flow_panel(labelings: Sequence[np.ndarray], legends: Sequence[Legend], ks: np.ndarray) -> Panel:
    """For K = 1, 2, ... of the same rows. `ks` is where the cursor stands in each frame."""
    bars: dict[str, list[np.ndarray]] = {hue: [] for hue in HUES}
    ribbons: dict[str, list[np.ndarray]] = {hue: [] for hue in HUES}
    before, tops_before = labelings[0], np.zeros(1)
    for k, (labels, legend) in enumerate(zip(labelings, legends, strict=True), start=1):
        moved = cross_counts(before, labels, (len(tops_before), k)) / len(labels)
        tops = _stacked(moved, tops_before)
        for top, size, color in zip(tops, moved.sum(axis=0), legend.colors, strict=True):
            bars[color].append(_band([k - HALF_BAR, k + HALF_BAR], np.full(2, top), size))
        leaving, arriving = tops_before.copy(), tops.copy()
        for a in np.argsort(tops_before) if k > 1 else ():
            for b in np.argsort(tops):
                if moved[a, b] >= THINNEST:
                    x = k - 1 + HALF_BAR + ALONG * (1 - 2 * HALF_BAR)
                    upper = leaving[a] + EASED * (arriving[b] - leaving[a])
                    ribbons[legend.colors[b]].append(_band(x, upper, moved[a, b]))
                leaving[a] += moved[a, b]
                arriving[b] += moved[a, b]
        before, tops_before = labels, tops

    traces = [
        _filled(shapes, translucent(hue, opacity))
        for opacity, of_hue in ((0.35, ribbons), (1, bars))
        for hue, shapes in of_hue.items()
        if shapes
    ]
    last = len(labelings)
    xaxis = axis("", [0.7, last + 0.3], dtick=1 + last // 25, tickangle=0, showgrid=False)
    return Panel(
        layout(xaxis, hidden_axis([1.02 + SPACE, -0.02])),
        traces,
        marks=[upright(ks, [-1, 3])],
        title="How k-means moves the rows as K grows",
        tool="pick",
    )


def _stacked(moved: np.ndarray, tops_before: np.ndarray) -> np.ndarray:
    """The top of each cluster. Each lies near where its rows came from, so few ribbons cross."""
    sizes, k = moved.sum(axis=0), moved.shape[1]
    sources = (tops_before + moved.sum(axis=1) / 2) @ moved / np.maximum(sizes, 1e-12)
    order, tops = np.argsort(sources, kind="stable"), np.empty(k)
    tops[order] = sizes[order].cumsum() - sizes[order] + SPACE * (np.arange(k) + 0.5) / k
    return tops


def _band(x: Sequence[float] | np.ndarray, upper: np.ndarray, height: float) -> np.ndarray:
    """An outline, followed by a break."""
    xs, ys = np.append(x, np.flip(x)), np.append(upper, upper[::-1] + height)
    return np.column_stack([np.append(xs, np.nan), np.append(ys, np.nan)])


def _filled(shapes: list[np.ndarray], color: str) -> Plotly:
    x, y = np.vstack(shapes).round(4).T
    look = {"mode": "none", "fill": "toself", "fillcolor": color, "hoverinfo": "skip"}
    return {"type": "scatter", "x": for_json(x), "y": for_json(y), "showlegend": False, **look}
