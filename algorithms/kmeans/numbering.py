"""Cluster numbers mean nothing, so choose ones that stay put from one fit to the next."""

import numpy as np
from numpy.typing import ArrayLike

from algorithms.engine.arrays import Ints, as_labels


def rank_by_size(labels: ArrayLike, k: int) -> Ints:
    """order[new] = old, with the largest cluster first. Among equals, the earliest row decides."""
    labels = as_labels(labels, np.size(labels), k)
    first_row = np.full(k, len(labels))
    np.minimum.at(first_row, labels, np.arange(len(labels)))
    return np.lexsort((first_row, -np.bincount(labels, minlength=k)))


def match_clusters(labels: ArrayLike, reference: ArrayLike, k: int) -> Ints:
    """order[j] = the cluster of `labels` paired with cluster j of `reference`.

    The pairing keeps as many rows as possible in place (the Hungarian method). The reference
    may have more or fewer than k clusters; the order is a permutation of range(k) all the same.
    """
    from scipy.optimize import linear_sum_assignment

    labels = as_labels(labels, np.size(labels), k)
    size = max(k, int(np.max(reference)) + 1)
    reference = as_labels(reference, len(labels), size, "reference")
    return linear_sum_assignment(cross_counts(reference, labels, (size, k))[:k], maximize=True)[1]


def adjusted_rand(first: Ints, second: Ints) -> float:
    """How far two partitions agree on which rows go together: 1 is wholly, and 0 by chance."""
    counts = cross_counts(first, second, (first.max() + 1, second.max() + 1)).astype(float)
    both, in_first, in_second, pairs = (
        float(np.sum(sizes * (sizes - 1)))
        for sizes in (counts, counts.sum(axis=1), counts.sum(axis=0), counts.sum())
    )
    by_chance, most = in_first * in_second / (pairs or 1), (in_first + in_second) / 2
    return (both - by_chance) / (most - by_chance) if most > by_chance else 1.0


def cross_counts(first: Ints, second: Ints, shape: tuple[int, int]) -> Ints:
    """counts[a, b] = how many rows are labelled a in `first` and b in `second`."""
    return np.bincount(first * shape[1] + second, minlength=shape[0] * shape[1]).reshape(shape)
