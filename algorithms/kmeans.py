"""k-means: the search for the k centres of least inertia."""

from functools import reduce

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from algorithms.arrays import (
    Floats,
    as_matrix,
    as_points,
    check_choice,
    check_count,
    check_enough_rows,
    count_distinct_rows,
)
from algorithms.lloyd import KMeansFit, lloyd
from algorithms.numbering import rank_by_size
from algorithms.parallel import Progress, parallel_map, reporting, stage
from algorithms.relocation import breathe
from algorithms.sample import Descent, Sample, coreset
from algorithms.seeding import SEEDINGS, plus_plus

MAX_ITER = 300
SAMPLE_ROWS = 10_000
SAMPLE_ROWS_PER_CLUSTER = 400


def fit_kmeans(
    X: ArrayLike,
    k: int,
    init: str | ArrayLike = "k-means++",
    n_init: int | None = None,
    max_iter: int = MAX_ITER,
    seed: int = 0,
    relocate: bool | None = None,
    progress: Progress | None = None,
) -> KMeansFit:
    """Cluster the rows of X around k centres.

    By default this is a search: restarts from the named seeding, then relocation of centres.
    An explicit `n_init` asks for just that many plain runs, unless `relocate` is true. A search
    numbers its clusters by size and keeps the steps of its last run. A single run, from
    `n_init=1` or from a (k, d) array of centres, keeps the order of its start.
    """
    X = as_matrix(X)
    check_count(k, "K")
    check_count(max_iter, "max_iter")
    if n_init is not None:
        check_count(n_init, "n_init")
    rng = np.random.default_rng(seed)

    with reporting(progress) as report:
        if isinstance(init, str):
            check_choice(init, SEEDINGS, "init")
            check_enough_rows(X, k)
            relocate = n_init is None if relocate is None else relocate
            if n_init == 1 and not relocate:
                return lloyd(X, SEEDINGS[init](Sample.whole(X), k, rng), max_iter, report)
            sample = _search_rows(X, k, rng) if n_init is None else Sample.whole(X)
            n_init = n_init or _affordable_restarts(sample, k)
            starts = restarts(sample, k, init, n_init, max_iter, rng, stage(report, 0, 0.4))
        else:
            centers = as_points(init, X, "init", k)
            if not relocate:
                return lloyd(X, centers, max_iter, report)
            sample = Sample.whole(X)
            starts = [sample.descend(centers, max_iter)]

        best = best_of(starts)
        if relocate and k > 1:
            best = breathe(sample, best, max_iter, rng)
        start = best.start if sample.X is X else best.centers
        fit = lloyd(X, start, max_iter, stage(report, 0.8, 1))
        return fit.renumbered(rank_by_size(fit.labels, k))


def restarts(
    sample: Sample,
    k: int,
    init: str,
    n_init: int,
    max_iter: int,
    rng: Generator,
    progress: Progress | None = None,
) -> list[Descent]:
    """Plain runs of Lloyd's algorithm from `n_init` seedings."""
    starts = [SEEDINGS[init](sample, k, rng) for _ in range(n_init)]
    work = sample.X.size * k * 20  # Of one run: shorter ones would only queue for the GIL.
    return parallel_map(lambda start: sample.descend(start, max_iter), starts, progress, work)


def best_of(descents: list[Descent]) -> Descent:
    return reduce(lambda best, other: other if other.beats(best) else best, descents)


def _affordable_restarts(sample: Sample, k: int) -> int:
    """Small tables have the most ragged minima, and can pay for the most tries."""
    return 1 if k == 1 else int(np.clip(200_000 / (sample.X.size * k), 4, 30))


def _search_rows(X: Floats, k: int, rng: Generator) -> Sample:
    size = max(SAMPLE_ROWS, SAMPLE_ROWS_PER_CLUSTER * k)
    if len(X) > 2 * size:
        rough_centers = plus_plus(Sample.whole(X[rng.integers(len(X), size=size)]), k, rng)
        sample = coreset(X, rough_centers, size, rng)
        if count_distinct_rows(sample.X, up_to=k) == k:
            return sample
    return Sample.whole(X)
