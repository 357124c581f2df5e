"""The figures of a finished clustering: its picture, its profile and its silhouettes."""

import numpy as np

from algorithms import nearest_center
from softmeans.charts.axes import LEGEND_ABOVE, axis, inert, layout, named_axis, span
from softmeans.charts.curves import for_json, line
from softmeans.charts.film import Film, Mark, Panel
from softmeans.charts.geometry import center_markers, spread_paths
from softmeans.charts.palette import HUES, NEUTRAL, Legend
from softmeans.charts.view import View
from softmeans.results import Analysis, profile
from softmeans.results.methods import clusterer_for
from softmeans.results.silhouettes import silhouettes

MOST_PROFILED = 30
MOST_BARS = 400  # a larger cluster's silhouettes are drawn at evenly spaced ranks


def picture_film(view: View, analysis: Analysis, legend: Legend) -> Film:
    fit = analysis.fit
    blended = clusterer_for(analysis.method).probabilistic
    state = analysis.memberships_at(view.sample) if blended else fit.labels[view.sample]
    marks: list[Mark] = []
    if model := fit.gaussians:
        stacked = model.means[None], model.covariances[None], model.weights[None]
        marks += spread_paths(view, *stacked, legend)
    marks.append(center_markers(view, _places_for_numbers(view, analysis)[None], legend))
    panel = view.panel(view.cloud([state], legend, names=analysis.names), marks)
    hint = view.note + " Grey dots are unusual rows." * bool(analysis.unusual.any())
    if model and view.dimensions > 1:
        hint += " Ellipses lie 1 and 2 standard deviations out."
    return Film("Clusters", [panel], hint=hint.strip(), height=430)


def _places_for_numbers(view: View, analysis: Analysis) -> np.ndarray:
    """The centres. A ring's lies outside the ring, so its nearest dot stands in."""
    fit = analysis.fit
    places, labels = fit.centers.copy(), fit.labels[view.sample]
    owners = labels[nearest_center(places, view.rows)]
    for j in np.flatnonzero(owners != np.arange(analysis.k)):
        if len(members := view.rows[labels == j]):
            places[j] = members[nearest_center(places[[j]], members)[0]]
    return places


def profile_film(analysis: Analysis) -> Film:
    offsets = profile(analysis)
    telling = np.sort(np.argsort(-offsets.abs().max().to_numpy(), kind="stable")[:MOST_PROFILED])
    hint = "Orange is above the overall mean and blue below it, in standard deviations."
    if len(telling) < offsets.shape[1]:
        hint += f" These are the {MOST_PROFILED} columns that differ most."
    z, columns = offsets.to_numpy()[:, telling].T, offsets.columns[telling].tolist()
    heat = {
        "type": "heatmap",
        "z": [for_json(row) for row in z.round(2)],
        "zmin": -2,
        "zmax": 2,
        "colorscale": [[0, HUES[5]], [0.5, "#f1f2f5"], [1, HUES[1]]],
        "texttemplate": "%{z:.1f}" if analysis.k <= 20 else "",
        "text": [[f"{inert(name)}<br>{inert(c)}" for name in analysis.names] for c in columns],
        "hovertemplate": "%{text}: %{z:+.2f} sd<extra></extra>",
        "colorbar": {"thickness": 10, "outlinewidth": 0, "dtick": 2, "ticksuffix": " sd"},
        "xgap": 2,
        "ygap": 2,
    }
    xaxis = named_axis(analysis.names, side="top")
    yaxis = named_axis(columns)
    yaxis["range"].reverse()
    height = 70 + 30 * len(telling)
    return Film("Profile", [Panel(layout(xaxis, yaxis), [heat])], hint=hint, height=height)


def silhouette_film(analysis: Analysis, legend: Legend) -> Film:
    scores, traces, middles = silhouettes(analysis.prepared.X, analysis.fit), [], []
    gap, first = 0.02 * len(scores), 0.0
    for j, (color, name) in enumerate(zip(legend.colors, analysis.names, strict=True)):
        ranked = np.sort(scores[analysis.fit.labels == j])[::-1]
        ranks = np.linspace(0, len(ranked) - 1, min(len(ranked), MOST_BARS)).astype(int)
        x, y = np.append(ranks, len(ranked)) + first, np.append(ranked[ranks], 0)
        traces.append(line(x, y, color, 0, fill="tozeroy", fillcolor=color, name=inert(name)))
        traces[-1]["line"]["shape"] = "hv"
        middles.append(first + len(ranked) / 2)
        first += len(ranked) + gap
    mean = float(np.nanmean(scores))
    ends = np.array([0, first - gap])
    traces.append(line(ends, np.full(2, mean), NEUTRAL, 1.5, "dash", name="Mean"))
    xaxis = named_axis(analysis.names) | {"tickvals": middles, "range": [-gap, first]}
    axes = layout(xaxis, axis("Silhouette", span(np.array([min(np.nanmin(scores), 0), 1]), 0.03)))
    hint = (
        "One bar a row: near 1 it is well inside its cluster, near 0 on a border, and below 0 "
        f"closer to another. The dashed line is the mean, {mean:.2f}."
    )
    return Film("Silhouette", [Panel(axes | LEGEND_ABOVE, traces)], hint=hint, height=320)
