"""The temperature dial as a film: one frame for each σ², from exactly hard to nearly uniform."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from algorithms import soft_assign, uncertainty
from algorithms.engine.distances import squared_distances
from algorithms.soft.temperature import soft_assign_along
from softmeans.charts.axes import axis, layout, log_axis, span
from softmeans.charts.curves import dial_curve, dial_places, line, upright
from softmeans.charts.film import Film, Mark, Panel, Paths, Timeline
from softmeans.charts.geometry import cell_paths, center_markers
from softmeans.charts.numerals import shown
from softmeans.charts.palette import INK, NEUTRAL, Legend
from softmeans.charts.shading import SLICE, responsibility_shading
from softmeans.charts.view import View

NOTCHES = 64
COLDEST, HOTTEST = 1 / 12, 12  # times the variance within clusters; times the critical variance
TOGETHER = 1e-2  # means closer than this part of the critical sd count as one
NEARLY_EQUAL = 0.1
ALONG = np.linspace(-0.3, 1.3, 160)  # an even count, so that no point sits on the tie


def dial_variances(within: float, critical: float) -> np.ndarray:
    """0, then a logarithmic range that suits data with these variances."""
    critical = critical or 1.0
    coldest = min(max(within, critical * 1e-6), critical / 8) * COLDEST
    return np.concatenate([[0], np.geomspace(coldest, critical * HOTTEST, NOTCHES)])


def neighbouring_pairs(centers: np.ndarray) -> list[tuple[int, int]]:
    """Each centre with its nearest, the furthest such pair first, since it splits soonest."""
    apart = np.linalg.norm(centers[:, None] - centers, axis=-1) + np.diag([np.inf] * len(centers))
    pairs = {(min(a, b), max(a, b)) for a, b in enumerate(apart.argmin(axis=1).tolist())}
    return sorted(pairs, key=lambda pair: (-apart[pair], pair))


def temperature_film(
    view: View, variances: np.ndarray, means: np.ndarray, pair: tuple[int, int], critical: float
) -> Film:
    """`means` is (k, d) if the centres are fixed, and (variances, k, d) if they are refitted."""
    refitted = means.ndim == 3
    path = np.broadcast_to(means, (len(variances), *means.shape[-2:]))
    legend, rows = Legend.plain(path.shape[1]), view.rows
    soft = list(soft_assign_along(rows, path, variances))
    doubt = np.array([uncertainty(shares).mean() for shares in soft])

    between = Paths(view.project(path[:, None, list(pair)]), [INK], dashed=True)
    marks: list[Mark] = [
        responsibility_shading(view, path, variances, legend),
        *_hard_borders(view, path, legend),
    ]
    plot = view.panel(
        view.cloud(soft, legend), [*marks, between, center_markers(view, path, legend)]
    )
    xaxis = log_axis("σ²", variances[1:])
    percent = {"range": [-0.08, 1.08], "tickformat": ".0%", "dtick": 0.5}
    panels = [
        plot,
        responsibility_curve(variances, path, pair, legend),
        dial_curve("Mean uncertainty", xaxis, variances, doubt, **percent),
    ]
    captions = [_softness(*frame) for frame in zip(variances, soft, doubt, strict=True)]
    if refitted:
        panels.append(_splitting(view, variances, path, critical, legend))
        for i, centers in enumerate(path):
            captions[i] += " " + _phase(centers, variances[i], critical)
    timeline = Timeline(
        captions,
        [f"σ² = {shown(v, 3)}" for v in variances],
        kind="dial",
        label="Temperature σ²",
        ends=("Cold: hard", "Hot: soft"),
        play="Anneal" if refitted else "Cool down",
        backwards=True,
        stops=list(range(0, len(variances), NOTCHES // 8)),
    )
    grid = ("aadd", "aabc") if refitted else ("aab", "aac")
    key = f"{view.note} {SLICE * (view.dimensions > 2)} {view.units_note}"
    return Film("Temperature", panels, grid, timeline, key=key.strip())


def _hard_borders(view: View, path: np.ndarray, legend: Legend) -> Iterator[Paths]:
    """The Voronoi cells, in the first frame alone."""
    for cells in cell_paths(view, path[:1], legend):
        points = np.stack([cells.points[0], np.full_like(cells.points[0], np.nan)])
        yield replace(cells, points=points, colors=[INK] * len(cells.colors), rate=1, fill=0)


def responsibility_curve(
    variances: np.ndarray, path: np.ndarray, pair: tuple[int, int], legend: Legend
) -> Panel:
    """How the pair's responsibilities change on a walk from one centre to the other."""
    a, b = pair
    heights = np.array(
        [
            soft_assign(means[a] + ALONG[:, None] * (means[b] - means[a]), means, v)[:, [a, b]].T
            for means, v in zip(path, variances, strict=True)
        ]
    )
    points = np.stack(np.broadcast_arrays(ALONG, heights), axis=-1)
    ticks = [f"Centre {legend.labels[a]}", f"Centre {legend.labels[b]}"]
    xaxis = axis("", span(ALONG, 0.01), tickvals=[0, 1], ticktext=ticks)
    yaxis = axis("", [-0.08, 1.08], tickformat=".0%", dtick=0.5)
    curves = Paths(points, [legend.colors[a], legend.colors[b]], width=3)
    return Panel(layout(xaxis, yaxis), marks=[curves], title="Responsibility on the line")


def _splitting(
    view: View, variances: np.ndarray, path: np.ndarray, critical: float, legend: Legend
) -> Panel:
    # The first split is along the data's widest direction.
    rows = view.rows - view.rows.mean(axis=0)
    widest = np.linalg.eigh(rows.T @ rows)[1][:, -1]
    heights = (path - path[-1].mean(axis=0)) @ widest
    xaxis, limits = log_axis("σ²", variances[1:]), span(heights, 0.15)
    # Each frame shows the branches only as far as its own σ², so that the next split is a surprise.
    places, frames = dial_places(xaxis, variances), np.arange(len(variances))
    branches = np.stack(np.broadcast_arrays(places, heights.T), axis=-1)
    so_far = branches[:, np.maximum(frames, frames[:, None])].transpose(1, 0, 2, 3)
    critical = max(critical, variances[1])
    traces = [line(np.full(2, critical), np.array(limits), NEUTRAL, 1, "dash")]
    label = {
        "text": f"critical σ² = {shown(critical, 3)}",
        "showarrow": False,
        "xanchor": "left",
        "xshift": 4,
    }
    place = {"x": float(np.log10(critical)), "y": 1, "yref": "y domain", "yanchor": "top"}
    axes = layout(xaxis, axis("Position", limits), annotations=[label | place])
    marks: list[Mark] = [Paths(so_far, legend.colors, width=2), upright(places, limits)]
    return Panel(axes, traces, marks=marks, title="The means split as σ² falls")


def _softness(variance: float, shares: np.ndarray, doubt: float) -> str:
    if variance == 0:
        return "Exactly hard: each row belongs wholly to its nearest centre, as in k-means."
    if doubt < 0.05:
        state = "Cold: only rows on a border are shared."
    elif doubt < 0.9:
        state = "Warm: rows between centres are shared, and blend colours."
    elif (most := shares.max()) > 1 / shares.shape[1] + NEARLY_EQUAL:
        state = (
            f"Hot: most rows are widely shared, but a remote one still gives one centre {most:.0%}."
        )
    else:
        state = "Hot: every row is shared almost equally."
    return f"{state} Mean uncertainty is {doubt:.0%}."


def _phase(centers: np.ndarray, variance: float, critical: float) -> str:
    apart = np.sqrt(squared_distances(centers, centers))
    repeats = np.tril(apart <= TOGETHER * np.sqrt(critical), -1).any(axis=1)
    places = len(centers) - int(repeats.sum())
    if places > 1:
        return f"The means stand in {places} places."
    if variance >= critical:
        return "Above the critical σ², the means are one."
    return "The means are about to split."
