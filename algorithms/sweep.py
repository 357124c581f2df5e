"""k-means at every K from 1 up: the curve in which people look for an elbow."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from algorithms.arrays import Floats, as_matrix, check_count, count_distinct_rows, distinct_rows
from algorithms.distances import own_distances
from algorithms.kmeans import fit_kmeans
from algorithms.lloyd import KMeansFit
from algorithms.numbering import rank_by_size
from algorithms.parallel import Progress, parallel_map, reporting


@dataclass(frozen=True)
class KMeansSweep:
    fits: tuple[KMeansFit, ...]
    """For K = 1, 2, ..."""
    inertia: Floats
    note: str
    """Why the range was trimmed, if it was."""


def sweep_kmeans(
    X: ArrayLike, k_max: int, seed: int = 0, progress: Progress | None = None
) -> KMeansSweep:
    """`fit_kmeans` for K = 1 to `k_max`, with an inertia that never rises."""
    X = as_matrix(X)
    k_max, note = trim_range(X, k_max)
    with reporting(progress) as report:
        ks = range(1, k_max + 1)
        fits = parallel_map(lambda k: fit_kmeans(X, k, seed=seed), ks, report, X.size * k_max * 20)
        for index in range(1, k_max):
            if fits[index].inertia >= fits[index - 1].inertia:
                fits[index] = with_one_more_center(X, fits[index - 1])
    return KMeansSweep(tuple(fits), np.array([fit.inertia for fit in fits]), note)


def trim_range(X: Floats, k_max: int) -> tuple[int, str]:
    """The largest K, up to `k_max`, that the rows allow, and a note if that is less."""
    check_count(k_max, "k_max")
    most = count_distinct_rows(X, up_to=k_max)
    note = f"The range was trimmed to K = {most}: the data has only {distinct_rows(most)}."
    return most, note if most < k_max else ""


def with_one_more_center(X: Floats, fit: KMeansFit) -> KMeansFit:
    """Restart with a further centre on the worst-served row, which is bound to lower J."""
    worst = own_distances(X, fit.centers, fit.labels).argmax()
    k = len(fit.centers) + 1
    grown = fit_kmeans(X, k, init=np.vstack([fit.centers, X[worst]]))
    return grown.renumbered(rank_by_size(grown.labels, k))
