"""Elbow, silhouette, gap and BIC on one K axis, beside the clustering at any K."""

from dataclasses import replace

import numpy as np

from algorithms import Curves, KChoice, cluster_means, nearest_center
from softmeans.charts.axes import axis, counting_axis, layout, span
from softmeans.charts.curve_notes import curve_notes
from softmeans.charts.curves import for_json, line, upright
from softmeans.charts.film import Film, Panel, Plotly, Timeline
from softmeans.charts.flow import flow_panel
from softmeans.charts.numerals import shown
from softmeans.charts.palette import ACCENT, HUES, NEUTRAL
from softmeans.charts.partitions import LabelsAndCenters, inherited_legends, partitions_panel
from softmeans.charts.view import View
from softmeans.tables.wording import counted

# name -> title, the field that holds its curve, and how to read that curve
CRITERIA = {
    "elbow": ("Elbow", "inertia", "Inertia: find the bend"),
    "silhouette": ("Silhouette", "silhouette", "Higher is better"),
    "gap": ("Gap", "gap", "The first peak wins"),
    "bic": ("BIC", "bic", "Lower is better"),
}
GRID = ["aaaabbccddee"] * 2 + ["aaaaffffffff"]


def criteria_film(view: View, choice: KChoice, twin: Curves | None = None) -> Film:
    """Frame 0 is the verdict's own partition, and frame K is k-means at K."""
    labels = choice.labels
    means = cluster_means(view.prepared.X, labels, choice.k)
    ks = np.array([choice.k, *range(1, len(choice.inertia) + 1)])
    partitions = kmeans_partitions(view, choice)
    picture = partitions_panel(view, partitions, choice.k - 1, (labels[view.sample], means))
    rows = view.prepared.X[choice.sample]  # The dots favour remote rows, and so misstate sizes.
    labelings = [nearest_center(rows, centers) for centers in choice.centers]
    flow = flow_panel(labelings, inherited_legends(partitions, choice.k - 1), ks)
    notes = curve_notes(choice)
    curves = [
        replace(
            panel,
            note=notes[name],
            layout=panel.layout | {"yaxis": panel.layout["yaxis"] | {"title": {"text": reading}}},
        )
        for panel, (name, (_, _, reading)) in zip(
            criterion_panels(choice, ks, twin), CRITERIA.items(), strict=True
        )
    ]
    captions = [
        f"This shows the verdict, {counted(choice.k, 'cluster')}. Slide to see k-means at any K.",
        *(_at(choice, k) for k in ks[1:]),
    ]
    ticks = ["Verdict", *(f"K = {k}" for k in ks[1:])]
    timeline = Timeline(captions, ticks, "dial", "K in the picture", ("Picture", ""))
    return Film("Choose K", [picture, *curves, flow], GRID, timeline, tallest=720)


def for_a_room(film: Film) -> Film:
    """Without the curves' small print, which leaves them no room in large type."""
    picture, *curves, flow = film.panels
    bare = [
        replace(one, note="", layout=one.layout | {"yaxis": one.layout["yaxis"] | {"title": {}}})
        for one in curves
    ]
    return replace(film, panels=[picture, *bare, flow], grid=[row[1:] for row in GRID])


def kmeans_partitions(view: View, choice: KChoice) -> list[LabelsAndCenters]:
    return [(nearest_center(view.rows, centers), centers) for centers in choice.centers]


def criterion_panels(choice: KChoice, ks: np.ndarray, twin: Curves | None = None) -> list[Panel]:
    """`ks` is where the cursor stands in each frame."""
    panels = []
    for name, (title, field, _) in CRITERIA.items():
        values, pick = getattr(choice, field), choice.picks[name]
        traces = curve_over_k(values, choice.gap_se if name == "gap" else None, pick)
        extent = [values + choice.gap_se, values - choice.gap_se] if name == "gap" else [values]
        if twin:
            noise = getattr(twin, field)
            noise_ks = np.arange(len(noise)) + 1
            traces.insert(0, line(noise_ks, noise, NEUTRAL, dash="dot", name="Noise twin"))
            extent.append(noise)
        limits = span(np.concatenate(extent), 0.08)
        axes = layout(counting_axis("K", 1, len(values)), axis("", limits, nticks=6))
        heading = f"{title}: {'no clear pick' if pick is None else f'K = {pick}'}"
        panels.append(
            Panel(axes, traces, marks=[upright(ks, span(np.array(limits), 50))], title=heading)
        )
    return panels


def curve_over_k(values: np.ndarray, errors: np.ndarray | None, pick: int | None) -> list[Plotly]:
    """A curve from K = 1, with a ring around its pick."""
    ks = np.arange(len(values)) + 1
    curve = line(ks, values, ACCENT, mode="lines+markers", marker={"size": 5})
    curve["hovertemplate"] = "K = %{x}: %{y:,.5~g}<extra></extra>"
    if errors is not None:
        curve["error_y"] = {"array": for_json(errors), "thickness": 1, "width": 2}
    if pick is None:
        return [curve]
    ring = {"symbol": "circle-open", "size": 15, "color": HUES[1], "line": {"width": 3}}
    chosen = slice(pick - 1, pick)
    silent = {"hoverinfo": "skip", "hovertemplate": None}
    return [curve, line(ks[chosen], values[chosen], ACCENT, mode="markers", marker=ring) | silent]


def _at(choice: KChoice, k: int) -> str:
    scores = {"inertia": choice.inertia, "silhouette": choice.silhouette, "gap": choice.gap}
    known = [f"{name} {shown(v[k - 1], 3)}" for name, v in scores.items() if np.isfinite(v[k - 1])]
    return f"k-means at K = {k}: {', '.join(known)}."
