"""Plotly axes and layouts. Ranges are always set, so that axes never jump."""

from html import escape

import numpy as np

from softmeans.charts.film import Plotly

LONGEST_TITLE = 48


def inert(text: str) -> str:
    """Text that Plotly will not read as markup."""
    cut = text if len(text) <= LONGEST_TITLE else text[: LONGEST_TITLE - 1] + "…"
    return escape(cut, quote=False)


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


def hidden_axis(limits: list[float]) -> Plotly:
    return axis("", limits, visible=False)


def layout(xaxis: Plotly, yaxis: Plotly, **more: object) -> Plotly:
    margin = {"l": 4, "r": 8, "t": 6, "b": 4}
    return {"xaxis": xaxis, "yaxis": yaxis, "margin": margin, "showlegend": False, **more}
