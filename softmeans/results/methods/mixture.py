"""A Gaussian mixture, with one component for each cluster."""

from dataclasses import dataclass

import numpy as np

from algorithms import Gaussians, MixtureFit, Progress, fit_mixture, rank_by_size, responsibilities
from softmeans.results.methods.interface import UNSETTLED, Clusterer, Fit, Method
from softmeans.results.methods.kmeans import origin
from softmeans.tables import Prepared
from softmeans.tables.wording import counted, listed

WATCHED_TOL = 1e-7  # a row: below this gain, no round of EM moves anything that can be seen


@dataclass(frozen=True)
class GaussianClusters(Gaussians):
    def memberships(self, X: np.ndarray) -> np.ndarray:
        return responsibilities(X, self)


def run_em(X: np.ndarray, method: Method, progress: Progress | None) -> MixtureFit:
    """The pages play this very run."""
    if (centers := method.centers) is None:
        return fit_mixture(X, method.k, method.covariance, seed=method.seed, progress=progress)
    return fit_mixture(
        X, len(centers), method.covariance, centers, tol=WATCHED_TOL, progress=progress
    )


def fit(prepared: Prepared, method: Method, progress: Progress | None) -> Fit:
    run = run_em(prepared.X, method, progress)
    run = run.renumbered(rank_by_size(run.labels, len(run.means)))
    notes = [] if run.converged else [UNSETTLED]
    if run.collapsed.any():
        notes.append(
            f"Too few distinct rows are left in cluster {listed(np.flatnonzero(run.collapsed) + 1)}"
            ", so memberships look surer than they are. Try a smaller K or a simpler shape."
        )
    model = GaussianClusters(run.weights, run.means, run.covariances)
    source = f"a Gaussian mixture ({method.covariance})"
    summary = f"{counted(len(run.means), 'cluster')} from {source}, {origin(method)}."
    return Fit(model, run.labels, run.means, summary, tuple(notes), gaussians=model)


def relabel(prepared: Prepared, method: Method) -> np.ndarray:
    X, covariance = prepared.X, method.covariance
    return fit_mixture(X, method.k, covariance, n_init=4, tol=1e-5, seed=method.seed).labels


CLUSTERER = Clusterer(
    "Mixture",
    "Bell-shaped clouds that may differ in size and shape: the best of many starts.",
    fit,
    settings=("k", "covariance"),
    probabilistic=True,
    resamples=50,
    relabel=relabel,
)
