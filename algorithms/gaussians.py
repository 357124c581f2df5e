"""A mixture of Gaussians, and what it says about a row."""

from dataclasses import dataclass
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import ArrayLike

from algorithms.arrays import Floats, as_matrix, as_points
from algorithms.compiled import em_steps
from algorithms.compiled.tiles import to_tiles
from algorithms.parallel import parallel_map, split


@dataclass(frozen=True)
class Gaussians:
    weights: Floats  # (k,)
    means: Floats  # (k, d)
    covariances: Floats  # (k, d, d)


class HasGaussians(Protocol):
    @property
    def weights(self) -> Floats: ...
    @property
    def means(self) -> Floats: ...
    @property
    def covariances(self) -> Floats: ...


class Whitened(NamedTuple):
    """The form that the kernels take: ℓⱼ(x) = log_scales[j] − ½‖whiteners[j]·(x − means[j])‖²."""

    means: Floats
    whiteners: Floats
    log_scales: Floats
    diagonal: bool

    @classmethod
    def of(cls, model: HasGaussians, diagonal: bool) -> "Whitened":
        whiteners, log_scales = np.zeros(model.covariances.shape), np.empty(len(model.weights))
        if not em_steps.whiten(model.weights, model.covariances, diagonal, whiteners, log_scales):
            raise ValueError("Every covariance must be positive definite.")
        return cls(model.means, whiteners, log_scales, diagonal)

    def work_per_row(self) -> int:
        k, d = self.means.shape
        return k * (20 + d * (4 if self.diagonal else 4 + d))


def responsibilities(X: ArrayLike, model: HasGaussians) -> Floats:
    """The probability that each row came from each component, as (n, k)."""
    X = as_matrix(X)
    return posterior(X, _checked(model, X))[0]


def log_density(X: ArrayLike, model: HasGaussians) -> Floats:
    """log Σⱼ weightⱼ·N(x; meanⱼ, covarianceⱼ) for each row."""
    X = as_matrix(X)
    return posterior(X, _checked(model, X))[1]


def posterior(X: Floats, model: Whitened) -> tuple[Floats, Floats]:
    """Each row's responsibilities and log density."""
    shares, densities = np.empty((len(X), len(model.means))), np.empty(len(X))
    parts = [slice(*part) for part in split(len(X), len(X) * model.work_per_row(), least=1024)]
    parallel_map(
        lambda at: em_steps.posterior(to_tiles(X[at]), *model, shares[at], densities[at]), parts
    )
    return shares, densities


def as_weights(values: ArrayLike, k: int) -> Floats:
    """k weights, scaled to sum to 1."""
    weights = np.asarray(values, dtype=np.float64)
    if weights.shape != (k,) or not (weights >= 0).all() or not 0 < weights.sum() < np.inf:
        raise ValueError(f"weights must be {k} finite numbers, none negative and not all 0.")
    return weights / weights.sum()


def _checked(model: HasGaussians, X: Floats) -> Whitened:
    means = as_points(model.means, X, "means")
    k, d = means.shape
    covariances = np.array(model.covariances, dtype=np.float64, order="C")
    if covariances.shape != (k, d, d):
        raise ValueError(f"covariances must have shape {(k, d, d)}, not {covariances.shape}.")
    diagonal = not (covariances * (1 - np.eye(d))).any()
    return Whitened.of(Gaussians(as_weights(model.weights, k), means, covariances), diagonal)
