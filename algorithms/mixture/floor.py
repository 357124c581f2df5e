"""The floor beneath every covariance.

The likelihood has no maximum: a component that shrinks onto one row sends it to infinity. So no
covariance may be thinner, in any direction, than a floor set by the spread of each column.
"""

import numpy as np
from numpy.typing import ArrayLike

from algorithms.engine.arrays import Floats, Ints, as_matrix, column_variances
from algorithms.engine.moments import clears_floor
from algorithms.engine.spreads import is_compact

FLOOR_RATIO = 1e-8
ON_FLOOR = 1.001


def variance_floor(X: ArrayLike) -> Floats:
    """The least variance allowed along each column: a fixed fraction of that column's own."""
    return FLOOR_RATIO * column_variances(as_matrix(X))


def raise_to_floor(covariances: Floats, floor: Floats) -> Floats:
    """The likeliest covariances with Σ ⪰ diag(floor), so that EM still never goes downhill.

    In units of the floor, that means raising each eigenvalue to at least 1.
    """
    if is_compact(covariances):
        return np.maximum(covariances, floor)
    if clears_floor(covariances, floor):
        return covariances
    units = np.outer(np.sqrt(floor), np.sqrt(floor))
    values, axes = np.linalg.eigh(covariances / units)
    shortfall = axes * np.sqrt(np.maximum(1 - values, 0))[:, None, :]
    return covariances + shortfall @ shortfall.transpose(0, 2, 1) * units


def directions_on_floor(covariances: Floats, floor: Floats) -> Ints:
    """In how many directions each covariance rests on the floor."""
    if is_compact(covariances):
        return (covariances[:, 0] < ON_FLOOR * floor).sum(axis=1)
    if clears_floor(covariances, ON_FLOOR * floor):
        return np.zeros(len(covariances), np.int64)
    units = np.outer(np.sqrt(floor), np.sqrt(floor))
    return (np.linalg.eigvalsh(covariances / units) < ON_FLOOR).sum(axis=1)
