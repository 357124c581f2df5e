"""Where each cluster lies, drawn as a region, so that the picture holds no row."""

import numpy as np

from softmeans.charts.axes import span
from softmeans.charts.clusters import places_for_numbers
from softmeans.charts.film import Panel, Plotly
from softmeans.charts.geometry import center_markers
from softmeans.charts.palette import Legend, translucent
from softmeans.charts.view import View
from softmeans.results import Analysis

CELLS = 90  # along each axis
SHARES = (0.9, 0.5)
CAPTION = "The darker part of each region holds about half of its cluster, and the whole about 90%."


def regions_panel(view: View, analysis: Analysis, legend: Legend) -> Panel:
    labels, traces = analysis.fit.labels[view.sample], list[Plotly]()
    edges = [
        np.linspace(low, high, CELLS + 1) for low, high in (span(on, 0.15) for on in view.dots.T)
    ]
    for j, color in enumerate(legend.colors):
        if len(dots := view.dots[labels == j]):
            traces += [_outline(z, edges, color) for z in _relative_densities(dots, edges)]
    markers = center_markers(view, places_for_numbers(view, analysis)[None], legend)
    axes = {}
    for name, positions, centers in zip(
        ("xaxis", "yaxis"), view.dots.T, markers.points.T, strict=True
    ):
        title = view.layout[name]["title"] | {"font": {"size": 10}}
        limits = span(np.append(np.quantile(positions, [0.005, 0.995]), centers), 0.12)
        axes[name] = view.layout[name] | {"title": title, "range": limits, "scaleanchor": False}
    return Panel(view.layout | axes, traces, marks=[markers])


def _relative_densities(dots: np.ndarray, edges: list[np.ndarray]) -> list[np.ndarray]:
    """For each of SHARES, a grid that is above 1 where that share of the dots lies."""
    from scipy.ndimage import gaussian_filter

    counts = np.histogramdd(dots, edges)[0]
    cell = np.array([along[1] - along[0] for along in edges])
    density = gaussian_filter(
        counts, np.maximum(0.7 * dots.std(axis=0) / cell / len(dots) ** (1 / 6), 1.2)
    )
    levels = np.quantile(density, 1 - np.array(SHARES), weights=counts, method="inverted_cdf")
    # Flat away from the outline, or a lone row would leave a bump in the file.
    return [(density / (0.95 * level)).clip(0.6, 1.4).round(2) for level in levels]


def _outline(z: np.ndarray, edges: list[np.ndarray], color: str) -> Plotly:
    x, y = ((along[1:] + along[:-1]) / 2 for along in edges)
    return {
        "type": "contour",
        "x": x.tolist(),
        "y": y.tolist(),
        "z": z.T.tolist(),
        "contours": {"type": "constraint", "operation": "<", "value": 1},
        "fillcolor": translucent(color, 0.25),
        "line": {"color": color, "width": 1},
        "hoverinfo": "skip",
    }
