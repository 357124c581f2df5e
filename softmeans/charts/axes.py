"""Plotly axes and layouts. Ranges are always set, so that axes never jump."""

from collections.abc import Sequence
from html import escape

import numpy as np

from softmeans.charts.film import Plotly
from softmeans.charts.palette import INK, PAPER
from softmeans.results.naming import shortened

LONGEST_TITLE = 48
GRID = "rgba(128, 134, 150, 0.16)"
_AXIS = {
    "gridcolor": GRID,
    "linecolor": GRID,
    "zeroline": False,
    "automargin": True,
    "title": {"standoff": 6, "font": {"size": 13}},
}
TEMPLATE = {
    "layout": {
        "font": {"color": INK, "family": "Helvetica, Arial, sans-serif", "size": 13},
        "paper_bgcolor": PAPER,
        "plot_bgcolor": PAPER,
        "hoverlabel": {"bgcolor": PAPER, "bordercolor": GRID, "font": {"color": INK}},
        "xaxis": _AXIS,
        "yaxis": _AXIS,
    }
}
LEGEND_ABOVE = {
    "showlegend": True,
    "legend": {"orientation": "h", "y": 1, "yanchor": "bottom", "maxheight": 0.2},
}


def inert(text: str, longest: int = LONGEST_TITLE) -> str:
    """Text that Plotly will not read as markup."""
    return escape(shortened(text, longest), quote=False)


def span(values: np.ndarray, margin: float = 0.06) -> list[float]:
    finite = np.asarray(values, dtype=float)[np.isfinite(values)]
    low, high = (float(finite.min()), float(finite.max())) if finite.size else (0.0, 1.0)
    room = (high - low) * margin or max(abs(high) * margin, 0.5)
    return [low - room, high + room]


def axis(title: str, limits: list[float], **more: object) -> Plotly:
    return {"title": {"text": inert(title)}, "range": limits, "fixedrange": True, **more}


def counting_axis(title: str, first: int, last: int) -> Plotly:
    """An axis with ticks at whole numbers only."""
    ticks = {"dtick": 1 + (last - first > 5)} if last - first <= 12 else {}
    return axis(title, span(np.array([first, last])), tickformat="d", tickangle=0, **ticks)


def log_axis(title: str, values: np.ndarray) -> Plotly:
    """Marks on this axis are placed by their base-10 logarithm."""
    limits = span(np.log10(values), 0.03)
    decades = max(round((limits[1] - limits[0]) / 4), 1)
    return axis(title, limits, type="log", dtick=decades, tickformat="~g")


def named_axis(names: Sequence[str], longest: int = LONGEST_TITLE, **more: object) -> Plotly:
    """An axis with a name at each of 0, 1, 2, ..."""
    texts = [inert(name, longest) for name in names]
    ticks = {"tickvals": list(range(len(names))), "ticktext": texts}
    return axis("", [-0.5, len(names) - 0.5], showgrid=False, **ticks, **more)


def hidden_axis(limits: list[float]) -> Plotly:
    return axis("", limits, visible=False)


def layout(xaxis: Plotly, yaxis: Plotly, **more: object) -> Plotly:
    margin = {"l": 4, "r": 8, "t": 6, "b": 4}
    fixed = {"margin": margin, "showlegend": False, "template": TEMPLATE}
    return {"xaxis": xaxis, "yaxis": yaxis, **fixed, **more}
