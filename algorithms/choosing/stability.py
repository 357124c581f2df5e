"""Cluster-wise stability (Hennig, 2007): does each cluster come back when the rows are redrawn?"""

import numpy as np
from numpy.typing import ArrayLike

from algorithms.arrays import (
    Floats,
    Ints,
    as_labels,
    as_matrix,
    check_choice,
    check_count,
    count_distinct_rows,
)
from algorithms.choosing.sampling import shuffled_order
from algorithms.choosing.verdict import reach_verdict
from algorithms.covariance import COVARIANCES
from algorithms.kmeans import fit_kmeans
from algorithms.mixture import fit_mixture
from algorithms.parallel import Progress, parallel_map, reporting

RESAMPLES = {"kmeans": 100, "mixture": 50, "verdict": 20}
SAMPLE_ROWS = 2000
SAMPLE_ROWS_PER_CLUSTER = 100
FEWEST_KEPT = 20


def stability(
    X: ArrayLike,
    labels: ArrayLike,
    method: str = "kmeans",
    covariance: str = "full",
    n_resamples: int | None = None,
    seed: int = 0,
    progress: Progress | None = None,
) -> Floats:
    """Each cluster's mean Jaccard overlap with its best match in a bootstrap resample.

    As in R's `fpc::clusterboot`, a row drawn twice counts once. "verdict" chooses K afresh in
    each resample, up to the number of clusters in `labels`.
    """
    X = as_matrix(X)
    labels = as_labels(labels, len(X), len(X))
    k = int(labels.max()) + 1
    check_choice(method, RESAMPLES, "method")
    check_choice(covariance, COVARIANCES, "covariance")
    n_resamples = RESAMPLES[method] if n_resamples is None else n_resamples
    check_count(n_resamples, "n_resamples")
    sample = _sample_of_every_cluster(X, labels, k, seed)

    def cluster(rows: Floats) -> Ints:
        most = count_distinct_rows(rows, up_to=k)
        if most == 1:
            return np.zeros(len(rows), np.int64)
        if method == "kmeans":
            return fit_kmeans(rows, most, seed=seed).labels
        if method == "mixture":
            return fit_mixture(rows, most, covariance, n_init=4, tol=1e-5, seed=seed).labels
        return reach_verdict(rows, most, seed).labels

    def overlaps(rng: np.random.Generator) -> Floats:
        drawn = sample[np.unique(rng.integers(len(sample), size=len(sample)))]
        return best_jaccard(labels[drawn], cluster(X[drawn]), k)

    with reporting(progress) as report:
        streams = np.random.default_rng(seed).spawn(n_resamples)
        return np.mean(parallel_map(overlaps, streams, report, work=X.size * 1000), axis=0)


def best_jaccard(labels: Ints, others: Ints, k: int) -> Floats:
    """For each of k clusters, the most that |both| / |either| reaches with one of the others."""
    both = np.bincount(labels * k + others, minlength=k * k).reshape(k, k)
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
