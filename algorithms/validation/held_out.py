"""Held-out likelihood: how well a mixture predicts rows that it was not fitted to."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from algorithms.criteria.sweep import trim_range
from algorithms.engine.arrays import Floats, as_matrix, check_choice, count_distinct_rows
from algorithms.engine.parallel import Progress, parallel_map, reporting
from algorithms.engine.sampling import folds, shuffled_order
from algorithms.mixture.covariance import COVARIANCE_MODELS
from algorithms.mixture.gaussians import log_density
from algorithms.mixture.search import fit_mixture

FOLDS = 5
SAMPLE_ROWS = 3000


@dataclass(frozen=True)
class HeldOutLikelihood:
    """Per row, over K = 1, 2, ... NaN where a fold has too few distinct rows to fit."""

    mean: Floats
    se: Floats


def held_out_likelihood(
    X: ArrayLike,
    k_max: int,
    covariance: str = "full",
    seed: int = 0,
    progress: Progress | None = None,
) -> HeldOutLikelihood:
    """The log density of each row under the mixture fitted to the other folds."""
    X = as_matrix(X)
    check_choice(covariance, COVARIANCE_MODELS, "covariance")
    if len(X) < 2:
        raise ValueError("Holding rows out needs at least 2 rows.")
    k_max = trim_range(X, k_max)
    splits = folds(shuffled_order(X, seed)[:SAMPLE_ROWS], FOLDS)

    def predict(k: int, train: Floats, test: Floats) -> Floats:
        if count_distinct_rows(train, up_to=k) < k:
            return np.full(len(test), np.nan)
        return log_density(test, fit_mixture(train, k, covariance, n_init=2, tol=1e-5, seed=seed))

    def score(k: int) -> Floats:
        return np.concatenate([predict(k, X[train], X[test]) for train, test in splits])

    with reporting(progress) as report:
        scores = np.array(parallel_map(score, range(1, k_max + 1), report, work=X.size * 1000))
    se = scores.std(axis=1, ddof=1) / np.sqrt(scores.shape[1])
    return HeldOutLikelihood(scores.mean(axis=1), se)
