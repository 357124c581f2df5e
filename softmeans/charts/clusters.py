"""The figures of a finished clustering: its picture, its columns and its silhouettes."""

import numpy as np

from algorithms import nearest_center
from softmeans.charts.axes import LEGEND_ABOVE, axis, inert, layout, named_axis, span
from softmeans.charts.curves import for_json, line
from softmeans.charts.film import Film, Mark, Panel
from softmeans.charts.geometry import center_markers, spread_paths
from softmeans.charts.palette import ABOVE, BELOW, NEUTRAL, Legend
from softmeans.charts.view import View
from softmeans.results import Analysis
from softmeans.results.describing.distribution import distribution_of
from softmeans.results.describing.measures import measures_of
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
    marks.append(center_markers(view, places_for_numbers(view, analysis)[None], legend))
    panel = view.panel(view.cloud([state], legend, names=analysis.names), marks)
    key = view.note + " Grey dots are unusual rows." * bool(analysis.unusual.any())
    if model and view.dimensions > 1:
        key += " Ellipses lie 1 and 2 standard deviations out."
    return Film("Clusters", [panel], key=key.strip(), lead=[analysis.headline], height=430)


def places_for_numbers(view: View, analysis: Analysis) -> np.ndarray:
    """The centres. A ring's lies outside the ring, so its nearest dot stands in."""
    fit = analysis.fit
    places, labels = fit.centers.copy(), fit.labels[view.sample]
    owners = labels[nearest_center(places, view.rows)]
    for j in np.flatnonzero(owners != np.arange(analysis.k)):
        if len(members := view.rows[labels == j]):
            places[j] = members[nearest_center(places[[j]], members)[0]]
    return places


def profile_film(analysis: Analysis) -> Film:
    measures = measures_of(analysis)
    telling = measures[:MOST_PROFILED]
    key = "Orange is above the overall mean and blue below it, in standard deviations."
    if len(telling) < len(measures):
        key += " These are the columns that separate the clusters most."
    z = np.array([measure.figures.offsets[:-1] for measure in telling])
    columns = [measure.heading for measure in telling]
    heat = {
        "type": "heatmap",
        "z": [for_json(row) for row in z.round(2)],
        "zmin": -2,
        "zmax": 2,
        "colorscale": [[0, BELOW], [0.5, "#f1f2f5"], [1, ABOVE]],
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
    return Film("Profile", [Panel(layout(xaxis, yaxis), [heat])], key=key, height=height)


def distribution_film(analysis: Analysis, name: str, legend: Legend) -> Film:
    """A histogram for each cluster, one above the other."""
    found, k = distribution_of(analysis, name), analysis.k
    bars = [
        {
            "type": "bar",
            "y": for_json(-0.85 * shares / (shares.max() or 1)),
            "base": j + 0.45,
            "marker": {"color": color},
            "hovertext": [f"{inert(b)}: {s:.0%}" for b, s in zip(found.bins, shares, strict=True)],
            "hovertemplate": "%{hovertext}<extra></extra>",
        }
        for j, (shares, color) in enumerate(zip(found.shares, legend.colors, strict=True))
    ]
    xaxis, yaxis = named_axis(found.ticks), named_axis(analysis.names, longest=24)
    if found.binned:  # A tick belongs at the edge where its bin begins.
        places = [
            at
            for at in range(0, len(found.ticks), 2 if len(found.ticks) < 14 else 5)
            if found.ticks[at]
        ]
        texts = [found.ticks[place] for place in places]
        xaxis |= {"tickvals": [place - 0.5 for place in places], "ticktext": texts}
    xaxis["title"]["text"] = inert(name)
    yaxis["range"].reverse()
    axes = layout(xaxis, yaxis, barmode="overlay", bargap=0.08)
    key = "Each cluster is scaled to its own tallest bar."
    return Film("Distribution", [Panel(axes, bars)], key=key, height=max(300, 60 + 34 * k))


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
    key = (
        "One bar a row: near 1 it is well inside its cluster, near 0 on a border, and below 0 "
        f"closer to another. The dashed line is the mean, {mean:.2f}."
    )
    return Film("Silhouette", [Panel(axes | LEGEND_ABOVE, traces)], key=key, height=320)
