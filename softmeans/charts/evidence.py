"""Further evidence on K: mixture shapes, held-out likelihood, stability and prediction."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from softmeans.charts.axes import LEGEND_ABOVE, axis, counting_axis, inert, layout, named_axis, span
from softmeans.charts.criteria import curve_over_k
from softmeans.charts.curves import for_json, line
from softmeans.charts.film import Film, Panel
from softmeans.charts.palette import HUES, NEUTRAL, Legend

HEIGHT = 320
DASHES = ("dot", "dash", "dashdot", "longdash", "solid")


def shapes_film(bic: Mapping[str, np.ndarray], held_out: np.ndarray, errors: np.ndarray) -> Film:
    ks = np.arange(len(held_out)) + 1
    traces = [
        line(np.arange(len(values)) + 1, values, hue, dash=dash, name=name, mode="lines+markers")
        for (name, values), hue, dash in zip(bic.items(), HUES, DASHES, strict=False)
    ]
    yaxis = axis("", span(np.concatenate(list(bic.values()))))
    axes = layout(counting_axis("K", 1, len(ks)), yaxis, **LEGEND_ABOVE)
    panels = [
        Panel(axes, traces, title="BIC for each shape of cluster: lower is better"),
        _scored("Held-out log-likelihood a row: higher is better", held_out, errors, None),
    ]
    return Film("Mixture shapes", panels, ["ab"], height=HEIGHT)


def stability_film(overlaps: np.ndarray, legend: Legend, names: Sequence[str]) -> Film:
    bars = {
        "type": "bar",
        "y": for_json(overlaps),
        "marker": {"color": legend.colors},
        "hovertext": [inert(name) for name in names],
        "hovertemplate": "%{hovertext}: %{y:.0%}<extra></extra>",
        "texttemplate": "%{y:.0%}",
        "textposition": "outside",
    }
    axes = layout(named_axis(names), axis("", [0, 1.12], tickformat=".0%"))
    panel = Panel(axes, [bars], title="Mean Jaccard overlap across resamples")
    return Film("Stability", [panel], height=HEIGHT)


def task_film(metric: str, scores: np.ndarray, errors: np.ndarray, pick: int) -> Film:
    panel = _scored(f"Cross-validated {metric}: higher is better", scores, errors, pick)
    ends = np.array([1, len(scores)])
    baseline = line(ends, scores[[0, 0]], NEUTRAL, dash="dot", name="No clusters")
    panel = replace(panel, layout=panel.layout | LEGEND_ABOVE, traces=[baseline, *panel.traces])
    return Film("Prediction", [panel], height=HEIGHT)


def _scored(title: str, scores: np.ndarray, errors: np.ndarray, pick: int | None) -> Panel:
    if pick is None and np.isfinite(scores).any():
        pick = int(np.nanargmax(scores)) + 1
    yaxis = axis("", span(np.concatenate([scores - errors, scores + errors]), 0.1))
    axes = layout(counting_axis("K", 1, len(scores)), yaxis)
    return Panel(axes, curve_over_k(scores, errors, pick), title=title)
