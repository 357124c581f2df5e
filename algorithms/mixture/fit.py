"""A finished mixture: its parameters, its score, and what it makes of each row."""

from dataclasses import dataclass, replace
from typing import TypeVar

import numpy as np

from algorithms.engine.arrays import Bools, Floats, Ints
from algorithms.engine.moments import posterior
from algorithms.engine.spreads import as_matrices, is_compact
from algorithms.mixture.collapse import collapsed
from algorithms.mixture.convergence import EMRun
from algorithms.mixture.covariance import MOST_CORRELATED_COLUMNS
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


def written_out(step: MixtureStep) -> MixtureStep:
    """With whole matrices, unless there are too many columns for any model but a diagonal one."""
    if not is_compact(step.covariances) or step.means.shape[1] > MOST_CORRELATED_COLUMNS:
        return step
    return replace(step, covariances=as_matrices(step.covariances))


def finished(em: EM, run: EMRun[MixtureStep], covariance: str) -> MixtureFit:
    steps = tuple(map(written_out, run.steps))
    model = steps[-1]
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
        collapsed=collapsed(em, run.last),
        converged=run.converged,
        steps=steps,
    )


Parameters = TypeVar("Parameters", bound=Gaussians)


def _reordered(model: Parameters, order: Ints) -> Parameters:
    return replace(
        model,
        weights=model.weights[order],
        means=model.means[order],
        covariances=model.covariances[order],
    )
