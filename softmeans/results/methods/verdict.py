"""The verdict's own clusters: Gaussians, joined where no valley parts them."""

import numpy as np

from algorithms import Progress, cluster_means, reach_verdict
from softmeans.results.methods.interface import Clusterer, Fit, Method
from softmeans.results.verdict_wording import caveats
from softmeans.tables import Prepared


def fit(prepared: Prepared, method: Method, progress: Progress | None) -> Fit:
    verdict = reach_verdict(prepared.X, method.k_max, method.seed, progress)
    centers = cluster_means(prepared.X, verdict.labels, verdict.k)
    summary = " ".join([verdict.explanation, *caveats(verdict)])
    return Fit(verdict.model, verdict.labels, centers, summary, verdict=verdict)


def relabel(prepared: Prepared, method: Method) -> np.ndarray:
    """K is chosen afresh, up to that of the clusters being tested."""
    return reach_verdict(prepared.X, method.k, method.seed).labels


CLUSTERER = Clusterer(
    "The verdict",
    "The verdict finds K by itself: see Choose K.",
    fit,
    settings=("k_max",),
    probabilistic=True,
    relabel=relabel,
)
