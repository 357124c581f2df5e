"""Cluster-wise stability (Hennig, 2007): does each cluster come back when the rows are redrawn?"""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from algorithms.engine.arrays import (
    Floats,
    Ints,
    as_labels,
    as_matrix,
    check_count,
    count_distinct_rows,
)
from algorithms.engine.parallel import Progress, parallel_map, reporting
from algorithms.engine.sampling import shuffled_order
from algorithms.kmeans.numbering import cross_counts
from algorithms.kmeans.search import fit_kmeans

Recluster = Callable[[Ints, int], Ints]
"""Takes the positions of some rows and a number of clusters, and returns those rows' labels."""

SAMPLE_ROWS = 2000
SAMPLE_ROWS_PER_CLUSTER = 100
FEWEST_KEPT = 20


def stability(
    X: ArrayLike,
    labels: ArrayLike,
    recluster: Recluster | None = None,
    n_resamples: int = 100,
    seed: int = 0,
    progress: Progress | None = None,
) -> Floats:
    """Each cluster's mean Jaccard overlap with its best match in a bootstrap resample.

    Resamples are clustered by k-means, unless `recluster` is given. As in R's `fpc::clusterboot`,
    a row drawn twice counts once.
    """
    X = as_matrix(X)
    labels = as_labels(labels, len(X), len(X))
    k = int(labels.max()) + 1
    check_count(n_resamples, "n_resamples")
    recluster = recluster or (lambda rows, k: fit_kmeans(X[rows], k, seed=seed).labels)
    sample = _sample_of_every_cluster(X, labels, k, seed)

    def overlaps(rng: np.random.Generator) -> Floats:
        drawn = sample[np.unique(rng.integers(len(sample), size=len(sample)))]
        most = count_distinct_rows(X[drawn], up_to=k)
        again = recluster(drawn, most) if most > 1 else np.zeros(len(drawn), np.int64)
        return best_jaccard(labels[drawn], again, k)

    with reporting(progress) as report:
        streams = np.random.default_rng(seed).spawn(n_resamples)
        return np.mean(parallel_map(overlaps, streams, report, work=X.size * 1000), axis=0)


def best_jaccard(labels: Ints, others: Ints, k: int) -> Floats:
    """For each of k clusters, the most that |both| / |either| reaches with one of the others."""
    both = cross_counts(labels, others, (k, others.max() + 1))
    either = both.sum(axis=1, keepdims=True) + both.sum(axis=0) - both
    return (both / np.maximum(either, 1)).max(axis=1)


def _sample_of_every_cluster(X: Floats, labels: Ints, k: int, seed: int) -> Ints:
    """A random sample, topped up so that a small cluster does not score 0 merely by absence."""
    order = shuffled_order(X, seed)
    kept = np.arange(len(X)) < max(SAMPLE_ROWS, SAMPLE_ROWS_PER_CLUSTER * k)
    shuffled_labels = labels[order]
    for cluster in range(k):
        kept[np.flatnonzero(shuffled_labels == cluster)[:FEWEST_KEPT]] = True
    return order[kept]
