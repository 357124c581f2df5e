"""Find the few rows that lie far from everything, before they capture a component each."""

import numpy as np

from algorithms.engine.arrays import Bools, Floats
from algorithms.engine.distances import nearest_rows
from algorithms.verdict.thresholds import THRESHOLDS


def find_outliers(X: Floats) -> Bools:
    """Mark rows that must reach unusually far to gather the smallest possible cluster.

    The reach has to be unusual both for the table and for the row's own neighbours, or a sparse
    cluster beside a dense one would be thrown out whole.
    """
    if len(X) < 4 * THRESHOLDS.smallest_group:
        return np.zeros(len(X), dtype=bool)
    distances, neighbours = nearest_rows(X, THRESHOLDS.smallest_group)
    reach = distances[:, -1]
    typical, long = np.quantile(reach, [0.5, 0.9])
    around = np.min(reach[neighbours], axis=1)
    return (reach > long + THRESHOLDS.outlier_reach * (long - typical)) & (reach > 2 * around)
