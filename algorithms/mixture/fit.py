"""A finished mixture: its parameters, its score, and what it makes of each row."""

from dataclasses import dataclass, replace
from typing import TypeVar

import numpy as np

from algorithms.engine.arrays import Bools, Floats, Ints
from algorithms.engine.moments import posterior
from algorithms.mixture.collapse import collapsed
from algorithms.mixture.convergence import EMRun
from algorithms.mixture.em import EM, MixtureStep
from algorithms.mixture.gaussians import Gaussians


@dataclass(frozen=True)
class MixtureFit(Gaussians):
    covariance: str
    log_likelihood: float
    """The total over all rows."""
    n_parameters: int
    bic: float
    """−2·log-likelihood + parameters·log n. Lower is better."""
    labels: Ints
    responsibilities: Floats
    collapsed: Bools
    """For each component. A collapsed one inflates the likelihood: do not choose K by it."""
    converged: bool
    steps: tuple[MixtureStep, ...]

    def renumbered(self, order: Ints) -> "MixtureFit":
        """The same fit, with component order[j] now called j."""
        return replace(
            _reordered(self, order),
            labels=np.argsort(order)[self.labels],
            responsibilities=self.responsibilities.take(order, axis=1),
            collapsed=self.collapsed[order],
            steps=tuple(_reordered(step, order) for step in self.steps),
        )


def finished(em: EM, run: EMRun[MixtureStep], covariance: str) -> MixtureFit:
    model = run.last
    shares, _ = posterior(em.X, model.whitened(em.covariance.diagonal))
    n_parameters = em.covariance.n_parameters(*model.means.shape)
    return MixtureFit(
        weights=model.weights,
        means=model.means,
        covariances=model.covariances,
        covariance=covariance,
        log_likelihood=model.log_likelihood,
        n_parameters=n_parameters,
        bic=float(-2 * model.log_likelihood + n_parameters * np.log(len(em.X))),
        labels=shares.argmax(axis=1),
        responsibilities=shares,
        collapsed=collapsed(em, model),
        converged=run.converged,
        steps=run.steps,
    )


Parameters = TypeVar("Parameters", bound=Gaussians)


def _reordered(model: Parameters, order: Ints) -> Parameters:
    return replace(
        model,
        weights=model.weights[order],
        means=model.means[order],
        covariances=model.covariances[order],
    )
