"""Rings and crescents: chains of neighbouring rows that curve around an empty middle."""

import numpy as np

from algorithms.engine.arrays import Floats
from algorithms.engine.distances import nearest_rows

MOST_ROWS = 1000
NEIGHBOURS = 6
LEAST_CHAIN = 5 * NEIGHBOURS
EMPTY = 2.0
"""How much further the middle of a chain must be from rows than nine in ten of its rows are."""


def has_ring_or_crescent(X: Floats) -> bool:
    """It uses no model, since the shapes that it looks for are those that defeat the models."""
    from scipy.sparse.csgraph import connected_components

    X = np.ascontiguousarray(X[:MOST_ROWS])
    if len(X) < LEAST_CHAIN or X.shape[1] == 1:
        return False
    distances, neighbours = nearest_rows(X, NEIGHBOURS + 1)
    reach, near = distances[:, -1] ** 2, np.zeros((len(X), len(X)), bool)
    np.put_along_axis(near, neighbours, True, axis=1)
    _, chain_of = connected_components(near & near.T, directed=False)
    for chain in np.flatnonzero(np.bincount(chain_of) >= LEAST_CHAIN):
        rows = X[chain_of == chain]
        from_middle = np.sort(((rows - rows.mean(axis=0)) ** 2).sum(axis=1))[NEIGHBOURS - 1]
        if from_middle > EMPTY**2 * np.quantile(reach[chain_of == chain], 0.9):
            return True
    return False
