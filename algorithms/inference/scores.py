"""The figures by which one mixture is set against another."""

from dataclasses import dataclass

import numpy as np

from algorithms.mixed.em import MixedEM, MixedStep
from algorithms.mixture.convergence import EMRun


@dataclass(frozen=True, eq=False)
class ScoredMixture:
    covariance: str
    model: MixedStep
    converged: bool
    n_parameters: int
    aic: float
    bic: float
    icl: float
    """BIC − 2·Σ log(largest responsibility). For all three, lower is better."""
    entropy: float
    """1 − the responsibilities' mean entropy / log K. It is NaN at K = 1."""
    smallest: float
    """The least share of the rows that any component wins."""

    @property
    def k(self) -> int:
        return len(self.model.weights)

    @property
    def log_likelihood(self) -> float:
        return self.model.log_likelihood


def scored(em: MixedEM, run: EMRun[MixedStep]) -> ScoredMixture:
    model, (shares, _) = run.last, em.blocks.posterior(run.last)
    k, bic = len(shares), em.bic(model)
    mean_entropy = -np.einsum("ji,ji->", shares, np.log(np.maximum(shares, 1e-300))) / em.n
    return ScoredMixture(
        covariance=em.covariance.code,
        model=model,
        converged=run.converged,
        n_parameters=em.n_parameters(k),
        aic=2 * (em.n_parameters(k) - model.log_likelihood),
        bic=bic,
        icl=bic - 2 * float(np.log(shares.max(axis=0)).sum()),
        entropy=float(1 - mean_entropy / np.log(k)) if k > 1 else np.nan,
        smallest=float(np.bincount(shares.argmax(axis=0), minlength=k).min() / em.n),
    )
