"""k-means: the search for the k centres of least inertia."""

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from algorithms.arrays import (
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
from algorithms.relocation import relocated
from algorithms.sample import Descent, Sample, best_of, coreset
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

    with reporting(progress) as report:
        table = sample = Sample(X)
        if isinstance(init, str):
            check_choice(init, SEEDINGS, "init")
            check_enough_rows(X, k)
            rng = np.random.default_rng(seed)
            relocate = n_init is None if relocate is None else relocate
            if k == 1 or (n_init == 1 and not relocate):
                return lloyd(table, SEEDINGS[init](table, k, rng), max_iter, report)
            if n_init is None:
                sample = _search_rows(table, k, rng)
                n_init = _affordable_restarts(sample, k)
            descents = restarts(sample, k, init, n_init, max_iter, rng, stage(report, 0, 0.4))
        elif relocate:
            rng = np.random.default_rng(seed)
            descents = [table.descend(as_points(init, X, "init", k), max_iter)]
        else:
            return lloyd(table, as_points(init, X, "init", k), max_iter, report)

        best = relocated(sample, descents, max_iter, rng) if relocate else best_of(descents)
        start = best.start if sample is table else best.centers
        fit = lloyd(table, start, max_iter, stage(report, 0.8, 1))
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
    work = sample.X.size * k * 10  # Of one run: shorter ones would only queue for the GIL.
    return parallel_map(lambda start: sample.descend(start, max_iter), starts, progress, work)


def _affordable_restarts(sample: Sample, k: int) -> int:
    """Small tables have the most ragged minima, and can pay for the most tries."""
    return int(np.clip(1_000_000 / (sample.X.size * k), 4, 50))


def _search_rows(table: Sample, k: int, rng: Generator) -> Sample:
    X = table.X
    size = max(SAMPLE_ROWS, SAMPLE_ROWS_PER_CLUSTER * k)
    if len(X) <= 2 * size:
        return table
    rough_centers = plus_plus(Sample(X[rng.integers(len(X), size=size)]), k, rng)
    sample = coreset(X, rough_centers, size, rng)
    return sample if count_distinct_rows(sample.X, up_to=k) == k else table
