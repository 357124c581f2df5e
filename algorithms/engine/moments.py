"""The pass over the rows that an E-step makes, for Gaussians in whitened form."""

from typing import NamedTuple

import numpy as np

from algorithms.engine.arrays import Floats, Ints
from algorithms.engine.kernels import em_steps
from algorithms.engine.kernels.em_steps import clears_floor
from algorithms.engine.kernels.lanes import WIDTH
from algorithms.engine.kernels.rotations import turn_axes
from algorithms.engine.kernels.tiles import to_tiles
from algorithms.engine.parallel import parallel_map, split
from algorithms.engine.spreads import in_form

__all__ = ["MomentRows", "Moments", "Whitened", "clears_floor", "posterior", "turn_axes", "whiten"]


class Whitened(NamedTuple):
    """log(weightⱼ·N(x; μⱼ, Σⱼ)) = log_scales[j] − ½‖whiteners[j]·(x − means[j])‖²."""

    means: Floats
    whiteners: Floats
    log_scales: Floats
    diagonal: bool

    def work_per_row(self) -> int:
        k, d = self.means.shape
        return k * (20 + d * (4 if self.diagonal else 4 + d))


class Moments(NamedTuple):
    """Of the rows, weighted by each component's responsibility r for them."""

    sizes: Floats  # (k,) Σ r
    means: Floats  # (k, d) Σ r·x / Σ r
    covariances: Floats  # (k, d, d) Σ r·(x − mean)(x − mean)ᵀ / Σ r; or (k, 1, d), its diagonal


def whiten(weights: Floats, means: Floats, covariances: Floats, diagonal: bool) -> Whitened:
    covariances = in_form(covariances, diagonal)
    whiteners, log_scales = np.zeros(covariances.shape), np.empty(len(weights))
    if not em_steps.whiten(weights, covariances, diagonal, whiteners, log_scales):
        raise ValueError("Every covariance must be positive definite.")
    return Whitened(means, whiteners, log_scales, diagonal)


class MomentRows:
    """Rows laid out for many E-steps."""

    def __init__(self, X: Floats) -> None:
        self.X, self.tiles = X, to_tiles(X)

    def expected(self, model: Whitened) -> tuple[Moments, float]:
        """The moments under the model's responsibilities, and the log-likelihood."""
        sums, log_likelihood = self._sums(model)
        return central_moments(sums, model.means, model.diagonal), log_likelihood

    def likeliest(self, model: Whitened) -> Ints:
        """The component with the most responsibility for each row."""
        found = np.empty((len(self.tiles), WIDTH))
        em_steps.likeliest(self.tiles, *model, found)
        return found.ravel()[: len(self.X)].astype(np.int64)

    def of_clusters(self, labels: Ints, k: int, diagonal: bool) -> Moments:
        """The moments for responsibilities of 0 and 1."""
        sums, about = empty_sums(k, self.X.shape[1], diagonal), np.tile(self.X[0], (k, 1))
        em_steps.add_clusters(self.X, labels, diagonal, about, sums)
        return central_moments(sums, about, diagonal)

    def _sums(self, model: Whitened) -> tuple[Floats, float]:
        n, d = self.X.shape
        parts = split(
            len(self.tiles), n * model.work_per_row(), least=16 if model.diagonal else 64 + d
        )
        if len(parts) == 1:
            return self._sums_over(model, *parts[0])
        found = parallel_map(lambda part: self._sums_over(model, *part), parts)
        sums, log_likelihoods = zip(*found, strict=True)
        return sum(sums[1:], sums[0]), sum(log_likelihoods)

    def _sums_over(self, model: Whitened, start: int, stop: int) -> tuple[Floats, float]:
        k, d = model.means.shape
        sums, rows_left = empty_sums(k, d, model.diagonal), len(self.X) - start * WIDTH
        return sums, em_steps.expect(self.tiles[start:stop], rows_left, *model, sums)


def empty_sums(k: int, d: int, diagonal: bool) -> Floats:
    return np.zeros((k, 2 if diagonal else d + 1, d + 1))


def central_moments(sums: Floats, about: Floats, diagonal: bool) -> Moments:
    k, d = about.shape
    moments = Moments(np.empty(k), about.copy(), np.zeros((k, 1 if diagonal else d, d)))
    em_steps.centralize(sums, diagonal, *moments)
    return moments


def posterior(X: Floats, model: Whitened) -> tuple[Floats, Floats]:
    """Each row's responsibilities and log density."""
    shares, densities = np.empty((len(X), len(model.means))), np.empty(len(X))
    parts = [slice(*part) for part in split(len(X), len(X) * model.work_per_row(), least=1024)]
    parallel_map(
        lambda at: em_steps.posterior(to_tiles(X[at]), *model, shares[at], densities[at]), parts
    )
    return shares, densities
