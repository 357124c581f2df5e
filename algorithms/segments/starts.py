"""Three unlike ways to cut the rows, since EM seldom leaves the neighbourhood of its start."""

from functools import cached_property

import numpy as np

from algorithms.engine.arrays import Floats, Ints, count_distinct_rows
from algorithms.kmeans.search import fit_kmeans
from algorithms.kmeans.spectral import directions, smoothest_functions

STARTS = ("kmeans", "ward", "spectral")


class Starts:
    """Partitions of the same points, at any K up to `k_max`."""

    def __init__(self, points: Floats, k_max: int) -> None:
        self.points, self.k_max = points, k_max
        self._known: dict[tuple[str, int], Ints] = {}

    def at(self, k: int) -> dict[str, Ints]:
        return {name: self.labels(name, k) for name in STARTS}

    def labels(self, name: str, k: int) -> Ints:
        if (name, k) not in self._known:
            self._known[name, k] = getattr(self, f"_{name}")(k)
        return self._known[name, k]

    def _kmeans(self, k: int) -> Ints:
        return fit_kmeans(self.points, k, n_init=4, relocate=True).labels

    def _ward(self, k: int) -> Ints:
        from scipy.cluster.hierarchy import fcluster

        return fcluster(self._tree, k, "maxclust").astype(np.int64) - 1

    def _spectral(self, k: int) -> Ints:
        if self._smoothest is None:
            return self.labels("kmeans", k)
        placed = directions(self._smoothest[:, :k])
        return fit_kmeans(placed, count_distinct_rows(placed, k), n_init=3).labels

    @cached_property
    def _tree(self) -> Floats:
        from scipy.cluster.hierarchy import ward

        return ward(self.points)

    @cached_property
    def _smoothest(self) -> Floats | None:
        return smoothest_functions(self.points, self.k_max, seed=0)
