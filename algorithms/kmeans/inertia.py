"""The inertia J, which k-means lowers: the sum of squared distances from rows to their centres."""

import numpy as np
from numpy.typing import ArrayLike

from algorithms.engine.arrays import Floats, Ints, as_labels, as_matrix, as_points, encode_labels
from algorithms.engine.distances import own_distances, squared_distances, two_nearest
from algorithms.engine.parallel import bursts


def nearest_center(X: ArrayLike, centers: ArrayLike) -> Ints:
    """Each row's nearest centre. The lowest index wins a tie."""
    X = as_matrix(X)
    return two_nearest(X, as_points(centers, X, "centers")).labels


def inertia(X: ArrayLike, centers: ArrayLike, labels: ArrayLike) -> float:
    """J: the sum of squared distances from each row to the centre of its cluster."""
    X = as_matrix(X)
    centers = as_points(centers, X, "centers")
    return float(own_distances(X, centers, as_labels(labels, len(X), len(centers))).sum())


def pairwise_inertia(X: ArrayLike, labels: ArrayLike) -> float:
    """J with no centre in sight: a cluster of m rows adds Σᵢ Σⱼ ‖xᵢ − xⱼ‖² / 2m.

    It visits every pair, so its time grows with the square of the number of rows.
    """
    X = as_matrix(X)
    labels = encode_labels(labels, len(X))
    J = 0.0
    for cluster in range(labels.max() + 1):
        rows = X[labels == cluster]
        for some in bursts(len(rows), work_each=100 * rows.size):
            J += squared_distances(rows[some], rows).sum() / (2 * len(rows))
    return float(J)


def cluster_means(X: Floats, labels: Ints, k: int) -> Floats:
    """The mean of each cluster's rows, as (k, d). An empty cluster gets zeros."""
    sums = np.column_stack([np.bincount(labels, column, k) for column in X.T])
    return sums / np.maximum(np.bincount(labels, minlength=k), 1)[:, None]
