"""Curves and bars, and the small panels in which they follow a film."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from softmeans.charts.axes import axis, hidden_axis, layout, span
from softmeans.charts.film import Mark, Markers, Panel, Paths, Plotly
from softmeans.charts.palette import ACCENT, INK, NEUTRAL, Legend

MOST_LABELLED_BARS = 8


def line(
    x: np.ndarray, y: np.ndarray, color: str, width: float = 2, dash: str = "solid", **more: object
) -> Plotly:
    return {
        "type": "scatter",
        "mode": "lines",
        "x": for_json(x),
        "y": for_json(y),
        "line": {"color": color, "width": width, "dash": dash},
        "hovertemplate": "%{y:,.5~g}<extra></extra>",
        "showlegend": "name" in more,
        **more,
    }


def for_json(values: np.ndarray) -> list[float | None]:
    """JSON has no NaN, so a gap becomes null."""
    return [float(value) if np.isfinite(value) else None for value in values]


def cursor(x: np.ndarray, y: np.ndarray) -> Markers:
    return Markers(np.column_stack([x, y]).astype(float)[:, None], [ACCENT])


def upright(x: np.ndarray, limits: Sequence[float]) -> Paths:
    """A vertical line at each frame's x."""
    ends = np.broadcast_arrays(np.asarray(x, dtype=float)[:, None], np.array(limits))
    return Paths(np.stack(ends, axis=-1)[:, None], [INK], width=1, opacity=0.55)


def progress_curve(title: str, xaxis: Plotly, x: np.ndarray, y: np.ndarray) -> Panel:
    """One value a frame, inked in as the film plays."""
    frames = np.arange(len(x))
    so_far = np.column_stack([x, y]).astype(float)[np.minimum(frames, frames[:, None])]
    marks: list[Mark] = [Paths(so_far[:, None], [ACCENT], width=2.5), cursor(x, y)]
    axes = layout(xaxis, axis("", span(y, 0.08)))
    return Panel(axes, [line(x, y, NEUTRAL, 1)], marks=marks, title=title)


def dial_curve(title: str, xaxis: Plotly, x: np.ndarray, y: np.ndarray, **yaxis: Any) -> Panel:
    """One value a frame, drawn whole, with a cursor. On a log axis, x = 0 sits at the edge."""
    places = dial_places(xaxis, x)
    drawn = 10**places if xaxis.get("type") == "log" else places
    axes = layout(xaxis, axis("", span(y, 0.1)) | yaxis)
    return Panel(axes, [line(drawn, y, ACCENT)], marks=[cursor(places, y)], title=title)


def dial_places(xaxis: Plotly, x: np.ndarray) -> np.ndarray:
    if xaxis.get("type") != "log":
        return x
    return np.log10(np.maximum(x, x[x > 0].min()))


def share_bars(
    title: str, shares: np.ndarray, legend: Legend, xtitle: str = "Cluster", top: float = 0
) -> Panel:
    """`shares` is (frames, k), each between 0 and 1."""
    k = shares.shape[1]
    middles = np.broadcast_to(np.array(legend.numbers) + 1.0, shares.shape)
    x = middles[..., None] + np.array([-0.36, -0.36, 0.36, 0.36])
    y = shares[..., None] * np.array([0, 1, 1, 0])
    marks: list[Mark] = [Paths(np.stack([x, y], axis=-1), legend.colors, opacity=0, fill=0.9)]
    yaxis = axis("", [0, 1.35 * max(float(shares.max()), top)], tickformat=".0%")
    if k <= MOST_LABELLED_BARS:
        texts = [[f"{share:.0%}" for share in frame] for frame in shares]
        marks.append(Markers(np.stack([middles, shares], axis=-1), [INK], texts, "text"))
        yaxis = hidden_axis(yaxis["range"])
    ticks = {"dtick": 1} if k <= MOST_LABELLED_BARS else {}
    xaxis = axis(xtitle, [0.4, k + 0.6], showgrid=False, tickformat="d", **ticks)
    return Panel(layout(xaxis, yaxis), marks=marks, title=title)
