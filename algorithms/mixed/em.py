"""EM for a mixed mixture. One E-step serves all blocks; each block has an M-step of its own."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from algorithms.engine.arrays import Floats, Ints
from algorithms.engine.parallel import Progress, heartbeat
from algorithms.mixed.model import Blocks, MixedMixture, Noise
from algorithms.mixed.rows import MixedRows
from algorithms.mixture.convergence import EMRun, converge
from algorithms.mixture.covariance import FLOOR_RATIO, CovarianceModel, raise_to_floor
from algorithms.mixture.gaussians import Gaussians


class Shrinkage(NamedTuple):
    """What keeps a small cluster from fitting its few rows too well. By default, nothing."""

    rows_per_column: float = 0.0  # the weight of the pooled covariance in each cluster's own
    ridge: float = 0.0  # added to each variance, as a share of their mean
    blur: Floats | float = 0.0  # added to each column's variance
    rows_per_level: float = 1e-9  # the weight of a category's overall shares


@dataclass(frozen=True)
class MixedStep(MixedMixture):
    log_likelihood: float


class MixedEM:
    """EM on one table, with one model of the covariances."""

    def __init__(
        self,
        rows: MixedRows,
        covariance: CovarianceModel,
        shrinkage: Shrinkage = Shrinkage(),  # noqa: B008 (a tuple)
        noise: Noise | None = None,
    ) -> None:
        self.rows, self.covariance, self.shrinkage, self.noise = rows, covariance, shrinkage, noise
        self.blocks = Blocks(rows, noise)
        self.center, variances = rows.number_moments()
        self.variances = np.where(variances > 0, variances, variances.sum() or 1.0)
        self.floor = FLOOR_RATIO * self.variances
        if covariance.isotropic and len(self.floor):
            self.floor = np.full_like(self.floor, self.floor.mean())
        self.overall_shares = rows.within_columns(self._counts(np.ones((1, len(rows)))) + 0.5)

    def iterate(self, model: MixedMixture) -> Iterator[MixedStep]:
        while True:
            heartbeat()
            responsibilities, log_likelihood = self.blocks.posterior(model)
            fields: dict[str, Any] = vars(model) | {"log_likelihood": log_likelihood}
            yield MixedStep(**fields)
            model = self.m_step(responsibilities, model)

    def m_step(self, responsibilities: Floats, before: Gaussians) -> MixedMixture:
        """`before` gives each gap its expected value and variance."""
        diagonal = self.covariance.diagonal
        sizes, means, own = self.blocks.numbers.moments(responsibilities, before.whitened(diagonal))
        weights = sizes / sizes.sum()
        covariances = self._covariances(own, sizes, weights) if means.size else own
        shares = self._shares(responsibilities)
        return MixedMixture(weights, means, covariances, shares, diagonal, self.noise)

    def _covariances(self, own: Floats, sizes: Floats, weights: Floats) -> Floats:
        d, shrinkage = own.shape[1], self.shrinkage
        covariances = self.covariance.constrain(own, weights)
        pooled = np.einsum("j,jab->ab", weights, covariances)
        trust = sizes / (sizes + shrinkage.rows_per_column * d)
        covariances = pooled + trust[:, None, None] * (covariances - pooled)
        covariances += np.eye(d) * (shrinkage.ridge * pooled.trace() / d + shrinkage.blur)
        return raise_to_floor(covariances, self.floor, self.covariance.diagonal)

    def _shares(self, responsibilities: Floats) -> Floats:
        levels = np.repeat(self.rows.levels, self.rows.levels)
        prior = self.shrinkage.rows_per_level * levels * self.overall_shares
        return self.rows.within_columns(self._counts(responsibilities) + prior)

    def _counts(self, responsibilities: Floats) -> Floats:
        if self.blocks.indicators is None:
            return np.empty((len(responsibilities), 0))
        return (self.blocks.indicators.T @ responsibilities.T).T

    def from_labels(self, labels: Ints, k: int) -> MixedMixture:
        """The M-step for responsibilities of 0 and 1. A row labelled −1 takes no part."""
        members = (labels == np.arange(k)[:, None]).astype(float)
        whole = np.tile(self.center, (k, 1)), np.tile(np.diag(self.variances), (k, 1, 1))
        model = self.m_step(members, Gaussians(np.full(k, 1 / k), *whole))
        # The gaps have so far been taken from the whole table, not from their own clusters.
        for _ in range(2 if self.blocks.numbers.has_gaps else 0):
            model = self.m_step(members, model)
        return model

    def run(
        self, start: MixedMixture, max_iter: int, tol: float, progress: Progress | None = None
    ) -> EMRun[MixedStep]:
        return converge(self.iterate(start), max_iter, tol * len(self.rows), progress)

    def n_parameters(self, k: int) -> int:
        d = self.rows.numbers.shape[1]
        free_levels = sum(self.rows.levels) - len(self.rows.levels)
        return (self.covariance.n_parameters(k, d) if d else k - 1) + k * free_levels

    def bic(self, step: MixedStep) -> float:
        penalty = self.n_parameters(len(step.weights)) * np.log(len(self.rows))
        return float(-2 * step.log_likelihood + penalty)
