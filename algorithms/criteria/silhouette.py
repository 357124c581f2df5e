"""The silhouette (Rousseeuw, 1987): is a row nearer to its own cluster than to the next?"""

from collections.abc import Iterable
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from algorithms.engine.arrays import (
    Floats,
    Ints,
    as_matrix,
    check_count,
    encode_labels,
    in_working_units,
)
from algorithms.engine.distances import map_distance_sums
from algorithms.engine.parallel import Progress, reporting


def silhouette(
    X: ArrayLike,
    labels: ArrayLike,
    progress: Progress | None = None,
    per_cluster: int | None = None,
    seed: int = 0,
) -> Floats:
    """(b − a) / max(a, b) for each row, with no n × n array.

    a is the mean distance to the rest of the row's cluster, and b the least mean distance to
    another cluster. A row alone in its cluster scores 0. It is exact, unless `per_cluster` limits
    the rows of each cluster that distances are measured to.
    """
    X = as_matrix(X)
    among = None
    if per_cluster is not None:
        check_count(per_cluster, "per_cluster")
        among = _sample_of_each(encode_labels(labels, len(X)), per_cluster, seed)
    return silhouettes(X, [labels], progress, among)[0]


def silhouettes(
    X: ArrayLike,
    labelings: Iterable[ArrayLike],
    progress: Progress | None = None,
    among: Ints | None = None,
) -> Floats:
    """The silhouette under each labeling, as (labelings, rows), from one pass over the pairs.

    If distances are measured only to the rows at `among`, those must include every cluster.
    """
    X = in_working_units(as_matrix(X))
    n = len(X)
    labels = np.array([encode_labels(labeling, n) for labeling in labelings]).reshape(-1, n)
    if len(labels) == 0:
        return np.empty((0, n))
    if (labels.max(axis=1) == 0).any():
        raise ValueError("The silhouette needs at least 2 clusters: it is undefined at K = 1.")

    offsets = np.append(0, np.cumsum(labels.max(axis=1) + 1))
    clusters = labels.T + offsets[:-1]  # All the labelings' clusters, numbered in one series.
    others = slice(None) if among is None else among
    sizes = np.bincount(clusters.ravel())
    stands_for = sizes / np.bincount(clusters[others].ravel())
    scores = np.empty(labels.shape)

    def score(rows: slice, sums: Floats) -> None:
        sums = sums * stands_for
        for index, (low, high) in enumerate(pairwise(offsets)):
            scores[index, rows] = _widths(sums[:, low:high], sizes[low:high], labels[index, rows])

    with reporting(progress) as report:
        map_distance_sums(score, X, X[others], clusters[others], report)
    return scores


def _widths(sums: Floats, sizes: Ints, labels: Ints) -> Floats:
    """Silhouettes from each row's summed distance to each cluster."""
    own = np.arange(len(labels)), labels
    others = sizes[labels] - 1
    a = sums[own] / np.maximum(others, 1)
    means = sums / sizes
    means[own] = np.inf
    b = means.min(axis=1)
    scale = np.maximum(a, b)
    return np.divide(b - a, scale, out=np.zeros(len(a)), where=(others > 0) & (scale > 0))


def _sample_of_each(labels: Ints, size: int, seed: int) -> Ints:
    rng = np.random.default_rng(seed)
    members = (np.flatnonzero(labels == j) for j in range(labels.max() + 1))
    return np.concatenate([rng.choice(m, min(len(m), size), replace=False) for m in members])
