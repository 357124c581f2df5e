"""Compilation ahead of need."""

import numpy as np

from algorithms.criteria.bic import ShapeSearch
from algorithms.criteria.gap import gap_statistic
from algorithms.criteria.silhouette import silhouette
from algorithms.kmeans.search import fit_kmeans
from algorithms.mixed.em import MixedEM
from algorithms.mixed.rows import MixedRows
from algorithms.mixture.covariance import COVARIANCE_MODELS
from algorithms.mixture.search import fit_mixture


def warm_up() -> None:
    """Run every kernel once on a few rows, those of k-means first, to compile or load it."""
    X = np.random.default_rng(0).random((20, 2))
    fit_kmeans(X, 2, n_init=1)
    labels = fit_kmeans(X, 2).labels
    fit_mixture(X, 2, init=labels, max_iter=2)
    silhouette(X, labels)
    ShapeSearch(X, seed=0, tol=1).fits_at(2, ["shared", "full"])
    gap_statistic(X, 2, n_refs=1)
    X[0, 0] = np.nan
    for covariance in ("VVI", "VVE"):
        em = MixedEM(MixedRows(X, np.empty((20, 0), np.int64)), COVARIANCE_MODELS[covariance])
        em.run(em.from_labels(labels, 2), max_iter=1, tol=0)
