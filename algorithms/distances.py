"""Distances from rows to centres, and the inertia J that they add up to."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from algorithms.arrays import Floats, Ints, as_labels, as_matrix, as_points, encode_labels
from algorithms.compiled import half_steps, nearest
from algorithms.compiled.lanes import WIDTH
from algorithms.compiled.tiles import to_tiles
from algorithms.parallel import parallel_map, split


class Nearest(NamedTuple):
    """For each row: its nearest centre, the squared distance to it, and that to the next one."""

    labels: Ints
    least: Floats
    second: Floats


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
        for start, stop in split(len(rows), work=len(rows) * rows.size):
            J += squared_distances(rows[start:stop], rows).sum() / (2 * len(rows))
    return float(J)


def squared_distances(X: Floats, points: Floats) -> Floats:
    """‖X[i] − points[j]‖² for every i and j, from exact differences."""
    distances = np.zeros((len(X), len(points)))
    for column, coordinates in zip(X.T, points.T, strict=True):
        difference = np.subtract.outer(column, coordinates)
        distances += np.square(difference, out=difference)
    return distances


def own_distances(X: Floats, centers: Floats, labels: Ints) -> Floats:
    """‖X[i] − centers[labels[i]]‖² for every i."""
    out = np.empty(len(X))
    parts = [slice(*part) for part in split(len(X), work=4 * X.size)]
    parallel_map(lambda at: half_steps.own_distances(X[at], centers, labels[at], out[at]), parts)
    return out


def two_nearest(X: Floats, centers: Floats) -> Nearest:
    out = np.empty((3, len(X)))

    def measure(part: tuple[int, int]) -> None:
        start, stop = part
        tiles = to_tiles(X[start:stop])
        found = np.empty((3, len(tiles), WIDTH))
        nearest.two_nearest(tiles, centers, found)
        out[:, start:stop] = found.reshape(3, -1)[:, : stop - start]

    parallel_map(measure, split(len(X), work=X.size * len(centers), least=4096))
    return Nearest(out[0].astype(np.int64), out[1], out[2])


def cluster_means(X: Floats, labels: Ints, k: int) -> Floats:
    """The mean of each cluster's rows, as (k, d). An empty cluster gets zeros."""
    sums = np.column_stack([np.bincount(labels, column, k) for column in X.T])
    return sums / np.maximum(np.bincount(labels, minlength=k), 1)[:, None]
