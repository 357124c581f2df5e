"""Find the few rows that lie far from everything, before they capture a component each."""

import numpy as np

from algorithms.arrays import Bools, Floats, Ints
from algorithms.parallel import parallel_map

SMALLEST_CLUSTER = 5
BLOCK_ROWS = 64


def find_wild_rows(X: Floats) -> Bools:
    """Mark rows that must reach unusually far to gather the smallest possible cluster.

    The reach has to be unusual both for the table and for the row's own neighbours, or a sparse
    cluster beside a dense one would be thrown out whole.
    """
    if len(X) < 4 * SMALLEST_CLUSTER:
        return np.zeros(len(X), dtype=bool)
    neighbours = _nearest_rows(X - np.median(X, axis=0), SMALLEST_CLUSTER)
    reach = np.linalg.norm(X[neighbours] - X[:, None], axis=2).max(axis=1)
    typical, long = np.quantile(reach, [0.5, 0.9])
    around = np.min(reach[neighbours], axis=1)
    return (reach > long + 6 * (long - typical)) & (reach > 2 * around)


def _nearest_rows(X: Floats, count: int) -> Ints:
    """For each row, the positions of its `count` nearest rows, itself among them."""
    half_norms = (X**2).sum(axis=1) / 2

    def search(start: int) -> Ints:
        remoteness = half_norms - X[start : start + BLOCK_ROWS] @ X.T
        return np.argpartition(remoteness, count - 1)[:, :count].copy()

    return np.vstack(parallel_map(search, range(0, len(X), BLOCK_ROWS), work=len(X) * X.size))
