"""Find the few rows that lie far from everything, before they capture a component each."""

import numpy as np

SMALLEST_CLUSTER = 5
_BLOCK = 512


def find_wild_rows(X: np.ndarray) -> np.ndarray:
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


def _nearest_rows(X: np.ndarray, count: int) -> np.ndarray:
    """For each row, the positions of its `count` nearest rows, itself among them."""
    half_norms = (X**2).sum(axis=1) / 2
    blocks = (half_norms - X[start : start + _BLOCK] @ X.T for start in range(0, len(X), _BLOCK))
    return np.vstack([np.argpartition(block, count - 1)[:, :count] for block in blocks])
