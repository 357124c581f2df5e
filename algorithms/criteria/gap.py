"""The gap statistic (Tibshirani, Walther and Hastie, 2001).

Inertia falls with K even on noise. The gap is how much further it falls on the data than on
uniform reference sets of the same size and extent.
"""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from algorithms.criteria.sweep import trim_range
from algorithms.engine.arrays import Floats, as_matrix, check_choice, check_count, in_working_units
from algorithms.engine.parallel import Progress, heartbeat, parallel_map, reporting
from algorithms.engine.rows import WeightedRows
from algorithms.kmeans.lloyd import least_inertia
from algorithms.kmeans.search import MAX_ITER
from algorithms.kmeans.seeding import plus_plus

REFERENCES = ("pca", "box")
TOL = 2e-5  # Of the previous J. On noise the last rounds are many, and move log J less than se.


@dataclass(frozen=True)
class GapStatistic:
    """Every array runs over K = 1, 2, ..."""

    gap: Floats
    se: Floats
    k: int
    """The least K with gap(K) ≥ gap(K + 1) − se(K + 1), or else the largest tried."""
    log_inertia: Floats
    reference_log_inertia: Floats
    """The mean over the reference sets."""
    trimmed: bool
    """Whether the range ends early, at the number of distinct rows."""


def gap_statistic(
    X: ArrayLike,
    k_max: int,
    n_refs: int = 20,
    n_init: int = 3,
    reference: str = "pca",
    seed: int = 0,
    max_iter: int = MAX_ITER,
    progress: Progress | None = None,
) -> GapStatistic:
    """Compare log J with that of `n_refs` reference sets, all searched with the same effort.

    A reference fills the columns' bounding box ("box") or the box on the principal axes ("pca").
    """
    X = in_working_units(as_matrix(X))
    for count, name in (n_refs, "n_refs"), (n_init, "n_init"), (max_iter, "max_iter"):
        check_count(count, name)
    check_choice(reference, REFERENCES, "reference")
    asked, k_max = k_max, trim_range(X, k_max)
    sides = box_sides(X, reference)
    streams = np.random.default_rng(seed).spawn(n_refs + 1)

    def inertia_curve(index: int) -> list[float]:
        rng = streams[index]
        rows = WeightedRows(_uniform_box(len(X), sides, rng) if index else X)
        # The first k seeds of k-means++ are themselves a seeding, so one serves every K.
        seedings = np.array([plus_plus(rows, k_max, rng) for _ in range(n_init)])
        curve = [least_inertia(rows.begin(seedings[0, :1]), seedings[:1], max_iter, 0.0)]
        for k in range(2, k_max + 1):
            heartbeat()
            run = rows.begin(seedings[0, :k])
            curve.append(least_inertia(run, seedings, max_iter, TOL * curve[-1]))
        return curve

    with reporting(progress) as report:
        work = X.size * k_max * 200
        inertia = np.array(parallel_map(inertia_curve, range(n_refs + 1), report, work))

    # J is 0 once every distinct row has a centre. Counting it as rounding keeps the log finite.
    logs = np.log(np.maximum(inertia, inertia[0, 0] * np.finfo(float).eps ** 2 or 1.0))
    observed, expected = logs[0], logs[1:].mean(axis=0)
    se = logs[1:].std(axis=0, ddof=min(1, n_refs - 1)) * np.sqrt(1 + 1 / n_refs)
    gap = expected - observed
    return GapStatistic(gap, se, tibshirani_rule(gap, se), observed, expected, k_max < asked)


def tibshirani_rule(gap: Floats, se: Floats) -> int:
    good_enough = np.append(gap[:-1] >= gap[1:] - se[1:], True)
    return int(good_enough.argmax()) + 1


def box_sides(X: Floats, reference: str) -> Floats:
    """The sides of the reference box. J ignores where the box lies and how it is turned."""
    if reference == "box":
        return np.ptp(X, axis=0)
    left, lengths, _ = np.linalg.svd(X - X.mean(axis=0), full_matrices=False)
    return np.ptp(left * lengths, axis=0)[::-1]


def _uniform_box(n: int, sides: Floats, rng: Generator) -> Floats:
    return rng.random((n, len(sides))) * sides
