"""The downstream task: how well does a row's cluster predict a column that was kept out of it?"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from algorithms.criteria.sweep import sweep_kmeans, trim_range
from algorithms.engine.arrays import Bools, Floats, Ints, as_matrix, column_variances
from algorithms.engine.parallel import Progress, reporting, stage
from algorithms.engine.sampling import folds, shuffled_order
from algorithms.kmeans.inertia import nearest_center

FoldScaler = Callable[[Floats, Floats], tuple[Floats, Floats]]
"""Takes (train, test) rows and returns both, scaled by what it learnt from the first."""

FOLDS = 5
SAMPLE_ROWS = 10_000


@dataclass(frozen=True)
class DownstreamScore:
    score: Floats
    """Over K = 1, 2, ..., where K = 1 is the baseline with no clusters."""
    se: Floats
    metric: str
    """Either "R²" or "balanced accuracy"."""
    k: int
    """The least K that scores within one standard error of the best."""


def standardize(train: Floats, test: Floats) -> tuple[Floats, Floats]:
    center, spread = train.mean(axis=0), np.sqrt(column_variances(train))
    return (train - center) / spread, (test - center) / spread


def downstream_score(
    values: ArrayLike,
    target: ArrayLike,
    k_max: int,
    scale: FoldScaler = standardize,
    seed: int = 0,
    progress: Progress | None = None,
) -> DownstreamScore:
    """Cross-validate the prediction of `target` by its mean, or most typical class, in a cluster.

    Scaling and k-means see only a fold's training rows. Rows with no target are left out.
    The values may have gaps if `scale` fills them.
    """
    gaps = np.not_equal(values, values)
    filled = as_matrix(np.where(gaps, 0, values), "values")
    X = np.where(np.reshape(gaps, filled.shape), np.nan, filled)
    y, known, numeric = _read_target(target, len(X))
    X, filled = X[known], filled[known]
    rows = shuffled_order(filled, seed)[:SAMPLE_ROWS]
    if np.ptp(y[rows]) == 0:
        raise ValueError("The target is the same in every row, so there is nothing to predict.")
    k_max = trim_range(filled, k_max)
    score_rows = _explained_shares if numeric else _balanced_hits
    y = (y - y[rows].mean()) / y[rows].std() if numeric else y

    by_fold = []
    with reporting(progress) as report:
        for fold, (train, test) in enumerate(folds(rows, FOLDS)):
            seen, unseen = scale(X[train], X[test])
            part = stage(report, fold / FOLDS, (fold + 1) / FOLDS)
            fits = sweep_kmeans(seen, k_max, seed, part).fits
            fits += fits[-1:] * (k_max - len(fits))  # A fold may lack some of the distinct rows.
            by_fold.append(
                [
                    score_rows(y[train], fit.labels, y[test], nearest_center(unseen, fit.centers))
                    for fit in fits
                ]
            )

    scores = np.hstack(by_fold)
    score, se = scores.mean(axis=1), scores.std(axis=1, ddof=1) / np.sqrt(len(rows))
    k = int(np.argmax(score >= score.max() - se[score.argmax()])) + 1
    return DownstreamScore(score, se, "R²" if numeric else "balanced accuracy", k)


def _read_target(target: ArrayLike, n: int) -> tuple[np.ndarray, Bools, bool]:
    """The known targets as numbers or class codes, the rows that have one, and which it is."""
    import pandas as pd

    if np.shape(target) != (n,):
        raise ValueError(f"target must hold one value for each of the {n} rows.")
    column: pd.Series = pd.Series(target)
    known = (column.notna() & ~column.isin([np.inf, -np.inf])).to_numpy()
    if known.sum() < FOLDS:
        raise ValueError(f"The target needs a value in at least {FOLDS} rows.")
    present = column[known].infer_objects()
    if present.dtype.kind in "iuf":
        return present.to_numpy(float), known, True
    return pd.factorize(present.astype(str), sort=True)[0], known, False


def _explained_shares(y: Floats, labels: Ints, test_y: Floats, test_labels: Ints) -> Floats:
    """1 − squared error for each test row. The target has variance 1, so their mean is R²."""
    k = max(labels.max(), test_labels.max()) + 1
    means = np.bincount(labels, y, k) / np.maximum(np.bincount(labels, minlength=k), 1)
    return 1 - (test_y - means[test_labels]) ** 2


def _balanced_hits(y: Ints, labels: Ints, test_y: Ints, test_labels: Ints) -> Floats:
    """Hits weighted so that each class counts alike. Plain accuracy would ignore a rare class."""
    k = max(labels.max(), test_labels.max()) + 1
    sizes = np.bincount(np.append(y, test_y))
    counts = np.array([np.bincount(y[labels == j], minlength=len(sizes)) for j in range(k)])
    guesses = (counts / np.maximum(counts.sum(axis=0), 1)).argmax(axis=1)
    weights = sizes.sum() / (np.count_nonzero(sizes) * sizes[test_y])
    return (guesses[test_labels] == test_y) * weights
