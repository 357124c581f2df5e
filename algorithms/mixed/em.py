"""EM for a mixed mixture. One E-step serves all blocks; each block has an M-step of its own."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from algorithms.engine.arrays import Floats, Ints
from algorithms.engine.moments import Moments
from algorithms.engine.parallel import Progress, heartbeat
from algorithms.engine.spreads import from_variances, in_form, is_compact, variances_of
from algorithms.mixed.model import Blocks, MixedMixture, Noise
from algorithms.mixed.rows import MixedRows
from algorithms.mixture.constraints import constrained
from algorithms.mixture.convergence import EMRun, converge
from algorithms.mixture.covariance import CovarianceModel
from algorithms.mixture.floor import FLOOR_RATIO, raise_to_floor
from algorithms.mixture.gaussians import Gaussians


class Shrinkage(NamedTuple):
    """What keeps a small cluster from fitting its few rows too well. By default, nothing."""

    rows_per_column: float = 0.0  # the weight of the pooled covariance in each cluster's own
    ridge: float = 0.0  # added to each variance, as a share of their mean
    blur: Floats | float = 0.0  # added to each column's variance
    rows_per_level: float = 1e-9  # the weight of a category's overall shares

    def applied(self, covariances: Floats, sizes: Floats) -> Floats:
        if not (self.rows_per_column or self.ridge or np.count_nonzero(self.blur)):
            return covariances
        d = covariances.shape[2]
        pooled = np.einsum("j,jab->ab", sizes / sizes.sum(), covariances)
        trust = sizes / (sizes + self.rows_per_column * d)
        covariances = pooled + trust[:, None, None] * (covariances - pooled)
        added = np.full((1, d), self.ridge * variances_of(pooled).mean()) + self.blur
        return covariances + from_variances(added, is_compact(covariances))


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
        self.n, self.blocks = len(rows), Blocks(rows, noise)
        self.center, variances = rows.number_moments()
        self.variances = np.where(variances > 0, variances, variances.sum() or 1.0)
        self.floor = FLOOR_RATIO * self.variances
        if covariance.isotropic and len(self.floor):
            self.floor = np.full_like(self.floor, self.floor.mean())
        overall = rows.within_columns(rows.level_counts()[None] + 0.5)
        self.level_prior = shrinkage.rows_per_level * np.repeat(rows.levels, rows.levels) * overall

    def iterate(self, model: MixedMixture) -> Iterator[MixedStep]:
        while True:
            heartbeat()
            moments, counts, log_likelihood = self.blocks.expected(model)
            parameters = model.weights, model.means, model.covariances, model.shares
            yield MixedStep(*parameters, model.diagonal, model.noise, log_likelihood)
            model = self.m_step(moments, counts, model.covariances)

    def m_step(self, moments: Moments, counts: Floats, before: Floats | None) -> MixedMixture:
        weights = moments.sizes / moments.sizes.sum()
        covariances, diagonal = moments.covariances, self.covariance.diagonal
        if covariances.size:
            covariances = constrained(self.covariance, covariances, weights, self.floor, before)
            covariances = self.shrinkage.applied(covariances, moments.sizes)
            covariances = raise_to_floor(covariances, self.floor)
        shares = self.rows.within_columns(counts + self.level_prior)
        return MixedMixture(weights, moments.means, covariances, shares, diagonal, self.noise)

    def from_labels(self, labels: Ints, k: int) -> MixedMixture:
        """The M-step for responsibilities of 0 and 1. A row labelled −1 takes no part."""
        members = (labels == np.arange(k)[:, None]).astype(float)

        def given(gaps_from: Gaussians) -> MixedMixture:
            whitened = gaps_from.whitened(self.covariance.diagonal)
            return self.m_step(*self.blocks.given(members, whitened), None)

        whole = np.tile(self.center, (k, 1)), np.tile(self.variances, (k, 1, 1))
        model = given(Gaussians(np.full(k, 1 / k), *whole))
        # The gaps have so far been taken from the whole table, not from their own clusters.
        for _ in range(2 if self.blocks.has_gaps else 0):
            model = given(model)
        return model

    def adopted(self, start: MixedMixture) -> MixedMixture:
        """A mixture from elsewhere, in the form that this model of the covariances works in."""
        diagonal, shares = self.covariance.diagonal, self.rows.within_columns(start.shares)
        covariances = in_form(start.covariances, diagonal)
        return replace(start, covariances=covariances, shares=shares, diagonal=diagonal)

    def run(
        self, start: MixedMixture, max_iter: int, tol: float, progress: Progress | None = None
    ) -> EMRun[MixedStep]:
        return converge(self.iterate(start), max_iter, tol * self.n, progress)

    def n_parameters(self, k: int) -> int:
        d = self.rows.numbers.shape[1]
        free_levels = sum(self.rows.levels) - len(self.rows.levels)
        return (self.covariance.n_parameters(k, d) if d else k - 1) + k * free_levels

    def bic(self, step: MixedStep) -> float:
        penalty = self.n_parameters(len(step.weights)) * np.log(self.n)
        return float(-2 * step.log_likelihood + penalty)
