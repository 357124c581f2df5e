"""k-means, with memberships at the temperature of its own spread."""

from dataclasses import dataclass

import numpy as np

from algorithms import KMeansFit, Progress, fit_kmeans, rank_by_size, soft_assign
from softmeans.results.methods.interface import UNSETTLED, Clusterer, Fit, Method
from softmeans.tables import Prepared
from softmeans.tables.wording import counted


@dataclass(frozen=True)
class NearestMean:
    means: np.ndarray
    variance: float

    def memberships(self, rows: Prepared) -> np.ndarray:
        return soft_assign(rows.X, self.means, self.variance)


def run_kmeans(X: np.ndarray, method: Method, progress: Progress | None) -> KMeansFit:
    """The pages play this very run."""
    if method.centers is None:
        return fit_kmeans(X, method.k, seed=method.seed, progress=progress)
    return fit_kmeans(X, len(method.centers), method.centers, progress=progress)


def origin(method: Method) -> str:
    """The end of a sentence on where the clusters came from."""
    return "with K chosen by you" if method.centers is None else "in one run from your centres"


def fit(prepared: Prepared, method: Method, progress: Progress | None) -> Fit:
    run = run_kmeans(prepared.X, method, progress)
    run = run.renumbered(rank_by_size(run.labels, len(run.centers)))
    varying = max(1, sum(not scale.constant for scale in prepared.scales))
    model = NearestMean(run.centers, run.inertia / (len(prepared.X) * varying))
    summary = f"{counted(len(run.centers), 'cluster')} from k-means, {origin(method)}."
    return Fit(model, run.labels, run.centers, summary, () if run.converged else (UNSETTLED,))


CLUSTERER = Clusterer(
    "k-means", "Round clusters with straight borders: the best of many starts.", fit, resamples=100
)
