"""k-means at every K from 1 up: the curve in which people look for an elbow."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from algorithms.engine.arrays import Floats, as_matrix, check_count, count_distinct_rows
from algorithms.engine.distances import own_distances
from algorithms.engine.parallel import Progress, parallel_map, reporting
from algorithms.kmeans.fit import KMeansFit
from algorithms.kmeans.numbering import rank_by_size
from algorithms.kmeans.search import fit_kmeans


@dataclass(frozen=True)
class KMeansSweep:
    fits: tuple[KMeansFit, ...]
    """For K = 1, 2, ..."""
    inertia: Floats
    trimmed: bool
    """Whether the range ends early, at the number of distinct rows."""


def sweep_kmeans(
    X: ArrayLike, k_max: int, seed: int = 0, progress: Progress | None = None
) -> KMeansSweep:
    """`fit_kmeans` for K = 1 to `k_max`, with an inertia that never rises."""
    X = as_matrix(X)
    asked, k_max = k_max, trim_range(X, k_max)
    with reporting(progress) as report:
        ks = range(1, k_max + 1)
        fits = parallel_map(lambda k: fit_kmeans(X, k, seed=seed), ks, report, X.size * k_max * 20)
        for index in range(1, k_max):
            if fits[index].inertia >= fits[index - 1].inertia:
                fits[index] = with_one_more_center(X, fits[index - 1])
    return KMeansSweep(tuple(fits), np.array([fit.inertia for fit in fits]), k_max < asked)


def trim_range(X: Floats, k_max: int) -> int:
    """The largest K, up to `k_max`, that the rows allow."""
    check_count(k_max, "k_max")
    return count_distinct_rows(X, up_to=k_max)


def with_one_more_center(X: Floats, fit: KMeansFit) -> KMeansFit:
    """Restart with a further centre on the worst-served row, which is bound to lower J."""
    worst = own_distances(X, fit.centers, fit.labels).argmax()
    k = len(fit.centers) + 1
    grown = fit_kmeans(X, k, init=np.vstack([fit.centers, X[worst]]))
    return grown.renumbered(rank_by_size(grown.labels, k))
