"""A paper's profile plot: each cluster's means and shares, with their intervals."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from softmeans.charts.axes import LEGEND_ABOVE, axis, inert, layout, named_axis, span
from softmeans.charts.curves import for_json, line
from softmeans.charts.film import Film, Panel, Plotly
from softmeans.charts.palette import Legend
from softmeans.results import Analysis
from softmeans.results.naming import numbered
from softmeans.results.paper.estimates import Estimate, Estimates

MOST_COLUMNS = 40
SYMBOLS = ("circle", "square", "diamond", "triangle-up", "triangle-down", "cross", "x")
ALIKE = 1.0  # how far apart the columns' typical sds may be, in powers of two


def profiles_film(analysis: Analysis, estimates: Estimates, legend: Legend) -> Film:
    """In the columns' own units if they share a scale, as a questionnaire's items do."""
    means, shares, sds = (
        [one for one in estimates.lines if one.parameter == name]
        for name in ("mean", "share", "SD")
    )
    key = "Bars are 95% bootstrap intervals."
    if max(len(means), len(shares)) > MOST_COLUMNS:
        key += f" These are the {MOST_COLUMNS} columns whose clusters differ most."
    own_units = bool(means) and _share_a_scale(means, sds)
    values = {one.column: one.values if own_units else one.standardised for one in means}
    parts = [
        (values, "Mean" if own_units else "Mean, in standard deviations", {}),
        ({one.column: one.values for one in shares}, "Share", {"tickformat": ".0%"}),
    ]
    names = numbered(analysis.names)
    panels = [_panel(_widest(of), title, ticks, names, legend) for of, title, ticks in parts if of]
    panels[1:] = [replace(one, layout=one.layout | {"showlegend": False}) for one in panels[1:]]
    left = int(np.clip(round(5 * len(means) / (len(means) + len(shares))), 1, 4))
    grid = "a" * left + "b" * (5 - left) if len(panels) == 2 else "a"
    return Film("Profiles", panels, [grid], key=key, height=380)


def _share_a_scale(means: Sequence[Estimate], sds: Sequence[Estimate]) -> bool:
    centers, spreads = (np.array([one.values[0].mean() for one in of]) for of in (means, sds))
    alike = np.ptp(np.log2(spreads)) <= ALIKE and np.ptp(centers) <= 4 * spreads.max()
    return bool(alike) and all(one.kind == "number" for one in means)


def _widest(values: dict[str, np.ndarray]) -> dict[str, np.ndarray]:
    kept = sorted(values, key=lambda name: -np.ptp(values[name][0]))[:MOST_COLUMNS]
    return {name: one for name, one in values.items() if name in kept}


def _panel(
    values: dict[str, np.ndarray], title: str, ticks: Plotly, names: Sequence[str], legend: Legend
) -> Panel:
    stacked, traces = np.array(list(values.values())), []
    dodges = np.linspace(-0.15, 0.15, len(names) + 2)[1:-1]  # so that the bars do not overlap
    for j, (own, low, high) in enumerate(stacked.transpose(2, 1, 0)):
        bars = {"array": for_json(high - own), "arrayminus": for_json(own - low), "width": 2}
        look: Plotly = {
            "name": inert(names[j]),
            "mode": "lines+markers",
            "marker": {"symbol": SYMBOLS[j % len(SYMBOLS)], "size": 7},
            "error_y": bars | {"color": legend.colors[j], "thickness": 1.2},
        }
        traces.append(line(np.arange(len(own)) + dodges[j], own, legend.colors[j], 1.5, **look))
    axes = layout(named_axis(list(values), longest=24), axis(title, span(stacked), **ticks))
    return Panel(axes | LEGEND_ABOVE, traces)
