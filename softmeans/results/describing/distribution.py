"""How one column's values are spread in each cluster."""

from dataclasses import dataclass

import numpy as np

from algorithms import cross_counts
from softmeans.results.analysis import Analysis
from softmeans.results.describing.columns import column_of
from softmeans.results.describing.notation import exact_notation

MOST_BARS = 24
TAIL = 0.005  # of the rows at each end, which must not stretch the scale


@dataclass(frozen=True, eq=False)
class Distribution:
    bins: list[str]
    ticks: list[str]  # the same; or if it is `binned`, where each bin begins
    binned: bool
    shares: np.ndarray  # (k, bins), of each cluster's rows that have a value


def distribution_of(analysis: Analysis, name: str) -> Distribution:
    column = column_of(analysis, name)
    values, distinct = column.values, np.unique(column.values)
    if column.levels:
        places, bins = values, list(column.levels)
        ticks = bins
    elif column.kind != "date" and len(distinct) <= MOST_BARS and _evenly_spaced(distinct):
        places, bins = (
            distinct.searchsorted(values),
            [*map(exact_notation(column.kind, distinct), distinct)],
        )
        ticks = bins
    else:
        edges = _round_edges(values)
        notation = exact_notation(column.kind, edges)
        starts = [*map(notation, edges)]
        places = edges.searchsorted(values, "right")
        spans = map("{} to under {}".format, starts, starts[1:])
        bins = [f"under {starts[0]}", *spans, f"{starts[-1]} or more"]
        ticks = ["", *starts]
    counts = cross_counts(column.labels, places, (analysis.k, len(bins)))
    used = slice(places.min(), places.max() + 1)
    shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    return Distribution(bins[used], ticks[used], ticks is not bins, shares[:, used])


def _evenly_spaced(distinct: np.ndarray) -> bool:
    return len(distinct) < 3 or bool(np.ptp(np.diff(distinct)) < 1e-9 * np.ptp(distinct))


def _round_edges(values: np.ndarray) -> np.ndarray:
    low, high = np.quantile(values, [TAIL, 1 - TAIL])
    least = (high - low or np.ptp(values) or 1) / MOST_BARS
    least = least if (values % 1).any() else max(least, 1)
    widths = 10 ** np.floor(np.log10(least)) * np.array([1, 2, 5, 10])
    width = widths[widths >= least][0]
    return width * np.arange(np.floor(low / width), np.floor(high / width) + 2)
