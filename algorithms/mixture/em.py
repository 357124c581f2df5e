"""Expectation-maximisation for a mixture of Gaussians.

The E-step shares each row among the components and returns their moments. The M-step turns the
moments into the likeliest parameters. Neither can lower the log-likelihood.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from algorithms.engine.arrays import Floats, Ints
from algorithms.engine.moments import MomentRows, Moments
from algorithms.engine.parallel import Progress, heartbeat
from algorithms.mixture.constraints import constrained
from algorithms.mixture.convergence import EMRun, converge
from algorithms.mixture.covariance import CovarianceModel
from algorithms.mixture.floor import raise_to_floor
from algorithms.mixture.gaussians import Gaussians


@dataclass(frozen=True)
class MixtureStep(Gaussians):
    """The parameters after one iteration, and their log-likelihood."""

    log_likelihood: float


class EM:
    """EM on one table, with one model of the covariances."""

    def __init__(self, X: Floats, covariance: CovarianceModel, floor: Floats) -> None:
        self.X, self.n, self.rows, self.covariance = X, len(X), MomentRows(X), covariance
        self.floor = np.full_like(floor, floor.mean()) if covariance.isotropic else floor

    def iterate(self, model: Gaussians) -> Iterator[MixtureStep]:
        while True:
            heartbeat()
            moments, log_likelihood = self.e_step(model)
            yield MixtureStep(model.weights, model.means, model.covariances, log_likelihood)
            model = self.m_step(moments, model.covariances)

    def e_step(self, model: Gaussians) -> tuple[Moments, float]:
        """rᵢⱼ ∝ πⱼ·N(xᵢ; μⱼ, Σⱼ), summed into each component's moments; and the log-likelihood."""
        return self.rows.expected(model.whitened(self.covariance.diagonal))

    def m_step(self, moments: Moments, before: Floats | None = None) -> Gaussians:
        """πⱼ, μⱼ and Σⱼ ← the share, the mean and the covariance of the rows, weighted by rᵢⱼ."""
        weights = moments.sizes / self.n
        covariances = constrained(self.covariance, moments.covariances, weights, self.floor, before)
        covariances = raise_to_floor(covariances, self.floor)
        return Gaussians(weights, moments.means, covariances)

    def from_labels(self, labels: Ints, k: int) -> Gaussians:
        """The M-step for responsibilities of 0 and 1."""
        return self.m_step(self.rows.of_clusters(labels, k, self.covariance.diagonal))

    def labels_under(self, model: Gaussians) -> Ints:
        return self.rows.likeliest(model.whitened(self.covariance.diagonal))

    def run(
        self, start: Gaussians, max_iter: int, tol: float, progress: Progress | None = None
    ) -> EMRun[MixtureStep]:
        """Iterate until the log-likelihood gains less than `tol` a row."""
        return converge(self.iterate(start), max_iter, tol * self.n, progress)
