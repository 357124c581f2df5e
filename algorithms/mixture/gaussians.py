"""A mixture of Gaussians, and what it says about a row."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from algorithms.engine.arrays import Floats, as_matrix, as_points
from algorithms.engine.moments import Whitened, posterior, whiten
from algorithms.engine.spreads import is_diagonal


@dataclass(frozen=True)
class Gaussians:
    weights: Floats  # (k,)
    means: Floats  # (k, d)
    covariances: Floats  # (k, d, d); or if they are diagonal, perhaps just the (k, 1, d) variances

    def whitened(self, diagonal: bool) -> Whitened:
        return whiten(self.weights, self.means, self.covariances, diagonal)


def responsibilities(X: ArrayLike, model: Gaussians) -> Floats:
    """The probability that each row came from each component, as (n, k)."""
    X = as_matrix(X)
    return posterior(X, _checked(model, X))[0]


def log_density(X: ArrayLike, model: Gaussians) -> Floats:
    """log Σⱼ weightⱼ·N(x; meanⱼ, covarianceⱼ) for each row."""
    X = as_matrix(X)
    return posterior(X, _checked(model, X))[1]


def as_weights(values: ArrayLike, k: int) -> Floats:
    """k weights, scaled to sum to 1."""
    weights = np.asarray(values, dtype=np.float64)
    if weights.shape != (k,) or not (weights >= 0).all() or not 0 < weights.sum() < np.inf:
        raise ValueError(f"weights must be {k} finite numbers, none negative and not all 0.")
    return weights / weights.sum()


def _checked(model: Gaussians, X: Floats) -> Whitened:
    means = as_points(model.means, X, "means")
    k, d = means.shape
    covariances = np.array(model.covariances, dtype=np.float64, order="C")
    if covariances.shape not in ((k, d, d), (k, 1, d)):
        raise ValueError(f"covariances must have shape {(k, d, d)}, not {covariances.shape}.")
    return whiten(as_weights(model.weights, k), means, covariances, is_diagonal(covariances))
