"""The five models for a mixture's covariances, and the floor beneath them.

The likelihood has no maximum: a component that shrinks onto one row sends it to infinity. So no
covariance may be thinner, in any direction, than a floor set by the spread of each column.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from algorithms.engine.arrays import Floats, Ints, as_matrix, column_variances
from algorithms.engine.moments import clears_floor

FLOOR_RATIO = 1e-8
ON_FLOOR = 1.001
MOST_CORRELATED_COLUMNS = 100


class CovarianceModel(NamedTuple):
    pooled: bool  # All components have the same covariance.
    diagonal: bool  # Its axes are the columns.
    isotropic: bool  # It has the same variance along every axis.

    def constrain(self, covariances: Floats, weights: Floats) -> Floats:
        """The likeliest covariances that this model allows, given each component's own."""
        k, d, _ = covariances.shape
        if self.pooled:
            covariances = (weights @ covariances.reshape(k, -1)).reshape(1, d, d).repeat(k, axis=0)
        if self.isotropic:
            variances = covariances.trace(axis1=1, axis2=2) / d
            covariances = np.multiply.outer(variances, np.eye(d))
        return covariances

    def n_parameters(self, k: int, d: int) -> int:
        """Free parameters of the whole mixture: covariances, means and weights."""
        each = 1 if self.isotropic else d if self.diagonal else d * (d + 1) // 2
        return each * (1 if self.pooled else k) + k * d + k - 1

    def suits(self, n: int, d: int) -> bool:
        """A d × d covariance needs more rows than columns, and is slow in a very wide table."""
        return self.diagonal or (d < n and d <= MOST_CORRELATED_COLUMNS)

    def fewest_rows(self, d: int) -> float:
        """What a component needs: half as many again as would just make it non-singular."""
        return 1 if self.pooled else 1.5 * (2 if self.diagonal else d + 1)


COVARIANCE_MODELS = {
    "shared": CovarianceModel(pooled=True, diagonal=True, isotropic=True),
    "spherical": CovarianceModel(pooled=False, diagonal=True, isotropic=True),
    "diag": CovarianceModel(pooled=False, diagonal=True, isotropic=False),
    "tied": CovarianceModel(pooled=True, diagonal=False, isotropic=False),
    "full": CovarianceModel(pooled=False, diagonal=False, isotropic=False),
}
COVARIANCES = tuple(COVARIANCE_MODELS)


def variance_floor(X: ArrayLike) -> Floats:
    """The least variance allowed along each column: a fixed fraction of that column's own."""
    return FLOOR_RATIO * column_variances(as_matrix(X))


def raise_to_floor(covariances: Floats, floor: Floats, diagonal: bool) -> Floats:
    """The likeliest covariances with Σ ⪰ diag(floor), so that EM still never goes downhill.

    In units of the floor, that means raising each eigenvalue to at least 1.
    """
    if clears_floor(covariances, floor, diagonal):
        return covariances
    if diagonal:
        return np.maximum(covariances, np.diag(floor))
    units = np.outer(np.sqrt(floor), np.sqrt(floor))
    values, axes = np.linalg.eigh(covariances / units)
    shortfall = axes * np.sqrt(np.maximum(1 - values, 0))[:, None, :]
    return covariances + shortfall @ shortfall.transpose(0, 2, 1) * units


def directions_on_floor(covariances: Floats, floor: Floats, diagonal: bool) -> Ints:
    """In how many directions each covariance rests on the floor."""
    if diagonal:
        return (covariances.diagonal(axis1=1, axis2=2) < ON_FLOOR * floor).sum(axis=1)
    units = np.outer(np.sqrt(floor), np.sqrt(floor))
    return (np.linalg.eigvalsh(covariances / units) < ON_FLOOR).sum(axis=1)
