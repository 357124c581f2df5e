"""k-means: the search for the k centres of least inertia."""

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from algorithms.engine.arrays import (
    Floats,
    as_matrix,
    as_points,
    check_choice,
    check_count,
    check_enough_rows,
    count_distinct_rows,
    working_unit,
)
from algorithms.engine.distances import two_nearest
from algorithms.engine.parallel import Progress, parallel_map, reporting, stage
from algorithms.engine.rows import WeightedRows
from algorithms.kmeans.descent import Descent, best_of, descend
from algorithms.kmeans.fit import KMeansFit, fit_from
from algorithms.kmeans.numbering import rank_by_size
from algorithms.kmeans.relocation import relocated
from algorithms.kmeans.seeding import SEEDINGS, plus_plus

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
    if (unit := working_unit(X)) != 1:
        init = init if isinstance(init, str) else as_points(init, X, "init", k) / unit
        return fit_kmeans(X / unit, k, init, n_init, max_iter, seed, relocate, progress).scaled(
            unit
        )

    with reporting(progress) as report:
        table = sample = WeightedRows(X)
        if isinstance(init, str):
            check_choice(init, SEEDINGS, "init")
            check_enough_rows(X, k)
            rng = np.random.default_rng(seed)
            relocate = n_init is None if relocate is None else relocate
            if k == 1 or (n_init == 1 and not relocate):
                return fit_from(table, SEEDINGS[init](table, k, rng), max_iter, report)
            if n_init is None:
                sample = _search_rows(table, k, rng)
                n_init = _affordable_restarts(sample, k)
            descents = restarts(sample, k, init, n_init, max_iter, rng, stage(report, 0, 0.4))
        elif relocate:
            rng = np.random.default_rng(seed)
            descents = [descend(table, as_points(init, X, "init", k), max_iter)]
        else:
            return fit_from(table, as_points(init, X, "init", k), max_iter, report)

        best = relocated(sample, descents, max_iter, rng) if relocate else best_of(descents)
        start = best.start if sample is table else best.centers
        fit = fit_from(table, start, max_iter, stage(report, 0.8, 1))
        return fit.renumbered(rank_by_size(fit.labels, k))


def restarts(
    sample: WeightedRows,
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
    return parallel_map(lambda start: descend(sample, start, max_iter), starts, progress, work)


def _affordable_restarts(sample: WeightedRows, k: int) -> int:
    """Small tables have the most ragged minima, and can pay for the most tries."""
    return int(np.clip(1_000_000 / (sample.X.size * k), 4, 50))


def _search_rows(table: WeightedRows, k: int, rng: Generator) -> WeightedRows:
    X = table.X
    size = max(SAMPLE_ROWS, SAMPLE_ROWS_PER_CLUSTER * k)
    if len(X) <= 2 * size:
        return table
    rough_centers = plus_plus(WeightedRows(X[rng.integers(len(X), size=size)]), k, rng)
    sample = coreset(X, rough_centers, size, rng)
    return sample if count_distinct_rows(sample.X, up_to=k) == k else table


def coreset(X: Floats, rough_centers: Floats, size: int, rng: Generator) -> WeightedRows:
    """About `size` weighted rows whose J estimates that of X, for any centres.

    Half the draws are shared equally among the rough clusters, and half go by squared distance
    from them. So a small far cluster is kept, whether or not the rough centres had found it.
    """
    labels, errors, _ = two_nearest(X, rough_centers)
    share = 1 / (len(rough_centers) * np.bincount(labels)[labels]) + errors / (errors.sum() or 1)
    weights = np.ceil(2 / (size * share))
    drawn = rng.random(len(X)) * weights < 1
    return WeightedRows(X[drawn], weights[drawn])
