"""How much one column tells of a row's cluster, on one scale for numbers and categories.

It is their mutual information, as a share of the clusters' entropy. A tiny cluster holds little of
that entropy, so it cannot lift a column however far out it lies.
"""

import numpy as np

from algorithms import cross_counts
from softmeans.results.describing.columns import Column

MOST_ROWS = 50_000
MOST_BINS, ROWS_A_BIN = 20, 15


def separation(column: Column, sizes: np.ndarray) -> float:
    """From 0, for no more than chance would give, to 1. Rows with no value tell nothing."""
    values, labels = column.values, column.labels
    if len(values) > MOST_ROWS:
        drawn = np.random.default_rng(0).integers(len(values), size=MOST_ROWS)
        values, labels = values[drawn], labels[drawn]
    bins = values if column.levels else _bins(values)
    counts = cross_counts(labels, bins, (len(sizes), int(bins.max()) + 1))
    by_cluster, by_bin = counts.sum(axis=1), counts.sum(axis=0)
    information = _entropy(by_cluster) + _entropy(by_bin) - _entropy(counts)
    chance = (np.count_nonzero(by_cluster) - 1) * (np.count_nonzero(by_bin) - 1) / 2 / len(bins)
    answered = len(column.values) / sizes.sum()
    if information <= chance:
        return 0.0
    return min((information - chance) * answered / max(_entropy(sizes) - chance, 1e-9), 1.0)


def _bins(values: np.ndarray) -> np.ndarray:
    """Of about equal size. Equal values stay together."""
    count = min(max(len(values) // ROWS_A_BIN, 2), MOST_BINS)
    edges = np.sort(values)[np.arange(1, count) * len(values) // count]
    return edges.searchsorted(values, "left") + edges.searchsorted(values, "right")


def _entropy(counts: np.ndarray) -> float:
    shares = counts[counts > 0] / counts.sum()
    return float(-shares @ np.log(shares))
