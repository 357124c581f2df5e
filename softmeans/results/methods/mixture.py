"""A Gaussian mixture, with one component for each cluster."""

from dataclasses import dataclass

import numpy as np

from algorithms import Gaussians, MixtureFit, Progress, fit_mixture, rank_by_size
from algorithms.engine.arrays import as_points
from algorithms.mixture.search import TRIAL_ITERATIONS
from softmeans.results.methods.interface import UNSETTLED, Clusterer, Fit, Method
from softmeans.results.methods.kmeans import origin
from softmeans.results.mixed_mixture import fit_mixed, fit_mixed_from, memberships_under
from softmeans.tables import Prepared
from softmeans.tables.mixed import indicator_places
from softmeans.tables.wording import counted, listed

WATCHED_TOL = 1e-7  # a row: below this gain, no round of EM moves anything that can be seen


@dataclass(frozen=True)
class GaussianClusters(Gaussians):
    def memberships(self, rows: Prepared) -> np.ndarray:
        return memberships_under(self, rows)


def run_em(prepared: Prepared, method: Method, progress: Progress | None) -> MixtureFit:
    """The pages play this very run."""
    X, covariance = prepared.X, method.covariance
    if method.centers is None:
        if prepared.is_mixed:
            return fit_mixed(prepared, method.k, covariance, method.seed, progress)
        return fit_mixture(X, method.k, covariance, seed=method.seed, progress=progress)
    centers = as_points(method.centers, X, "centers")
    if prepared.is_mixed:
        return fit_mixed_from(prepared, centers, covariance, WATCHED_TOL, progress)
    return fit_mixture(X, len(centers), covariance, centers, tol=WATCHED_TOL, progress=progress)


def fit(prepared: Prepared, method: Method, progress: Progress | None) -> Fit:
    return fit_of(run_em(prepared, method, progress), prepared, method)


def fit_of(run: MixtureFit, prepared: Prepared, method: Method) -> Fit:
    run = run.renumbered(rank_by_size(run.labels, len(run.means)))
    notes = [] if run.converged else [UNSETTLED]
    if run.collapsed.any():
        notes.append(
            f"Too few distinct rows are left in cluster {listed(np.flatnonzero(run.collapsed) + 1)}"
            ", so memberships look surer than they are. Try a smaller K or a simpler shape."
        )
    model = GaussianClusters(run.weights, run.means, run.covariances)
    source = f"a Gaussian mixture ({method.covariance})"
    if categories := indicator_places(prepared.features):
        only = len(categories) == len(prepared.recipe.columns)
        source = "a mixture of categories" if only else f"{source} with categories"
    summary = f"{counted(len(run.means), 'cluster')} from {source}, {origin(method)}."
    return Fit(model, run.labels, run.means, summary, tuple(notes), gaussians=model)


def relabel(prepared: Prepared, method: Method) -> np.ndarray:
    if prepared.is_mixed:
        return run_em(prepared, method, None).labels
    X, covariance = prepared.X, method.covariance
    return fit_mixture(X, method.k, covariance, n_init=4, tol=1e-5, seed=method.seed).labels


CLUSTERER = Clusterer(
    "Mixture",
    "Bell-shaped clouds that may differ in size and shape: the best of many starts.",
    fit,
    settings=("k", "covariance"),
    probabilistic=True,
    procedure=(
        "Parameters were estimated by maximum likelihood with EM. Between 8 and 24 k-means starts "
        f"ran for {TRIAL_ITERATIONS} iterations each, and the likeliest that had not collapsed was "
        "run to convergence."
    ),
    resamples=50,
    relabel=relabel,
)
