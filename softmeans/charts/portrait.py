"""The figures of a finished clustering: its picture, its profile and its silhouettes."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from softmeans.charts.axes import axis, inert, layout, span
from softmeans.charts.film import Film, Panel
from softmeans.charts.gauges import for_json, line
from softmeans.charts.palette import HUES, NEUTRAL, Legend
from softmeans.charts.partitions import partition_panel
from softmeans.charts.view import View
from softmeans.results import Clustering, profile

MOST_PROFILED = 30
MOST_BARS = 400  # a larger cluster's silhouettes are drawn at evenly spaced ranks


def picture_film(view: View, clustering: Clustering, legend: Legend, names: Sequence[str]) -> Film:
    state = clustering.labels if clustering.method.name == "kmeans" else clustering.memberships
    panel = partition_panel(view, state[view.sample], clustering.centers, legend)
    assert panel.cloud
    panel = replace(panel, cloud=replace(panel.cloud, names=names))
    return Film("Clusters", [panel], hint=view.note, height=430)


def profile_film(clustering: Clustering, names: Sequence[str]) -> Film:
    offsets = profile(clustering)
    telling = np.sort(np.argsort(-offsets.abs().max().to_numpy(), kind="stable")[:MOST_PROFILED])
    hint = "Orange is above the overall mean and blue below it, in standard deviations."
    if len(telling) < offsets.shape[1]:
        hint += f" These are the {MOST_PROFILED} columns that differ most."
    z = offsets.to_numpy()[:, telling].T
    heat = {
        "type": "heatmap",
        "z": [for_json(row) for row in z.round(2)],
        "zmin": -2,
        "zmax": 2,
        "colorscale": [[0, HUES[5]], [0.5, "#f1f2f5"], [1, HUES[1]]],
        "texttemplate": "%{z:.1f}" if clustering.k <= 20 else "",
        "hovertemplate": "%{z:.2f} sd<extra></extra>",
        "showscale": False,
        "xgap": 2,
        "ygap": 2,
    }
    xaxis = _named_axis(names, side="top")
    yaxis = _named_axis(offsets.columns[telling].tolist())
    yaxis["range"].reverse()
    height = 70 + 30 * len(telling)
    return Film("Profile", [Panel(layout(xaxis, yaxis), [heat])], hint=hint, height=height)


def silhouette_film(clustering: Clustering, legend: Legend, names: Sequence[str]) -> Film:
    scores, traces, middles = clustering.silhouette, [], []
    gap, first = 0.02 * len(scores), 0.0
    for j, color in enumerate(legend.colors):
        ranked = np.sort(scores[clustering.labels == j])[::-1]
        ranks = np.linspace(0, len(ranked) - 1, min(len(ranked), MOST_BARS)).astype(int)
        x, y = np.append(ranks, len(ranked)) + first, np.append(ranked[ranks], 0)
        traces.append(line(x, y, color, 0, fill="tozeroy", fillcolor=color))
        traces[-1]["line"]["shape"] = "hv"
        middles.append(first + len(ranked) / 2)
        first += len(ranked) + gap
    mean = float(scores.mean())
    traces.append(line(np.array([0, first - gap]), np.full(2, mean), NEUTRAL, 1.5, "dash"))
    xaxis = _named_axis(names) | {"tickvals": middles, "range": [-gap, first]}
    axes = layout(xaxis, axis("Silhouette", span(np.array([min(scores.min(), 0), 1]), 0.03)))
    hint = (
        "One bar a row: near 1 it is well inside its cluster, near 0 on a border, and below 0 "
        f"closer to another. The dashed line is the mean, {mean:.2f}."
    )
    return Film("Silhouette", [Panel(axes, traces)], hint=hint, height=320)


def _named_axis(names: Sequence[str], **more: object) -> dict:
    ticks = {"tickvals": list(range(len(names))), "ticktext": [inert(name) for name in names]}
    return axis("", [-0.5, len(names) - 0.5], showgrid=False, **ticks, **more)
