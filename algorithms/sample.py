"""The rows that k-means works on: a whole table, or a weighted sample of a large one."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import reduce

import numpy as np

from algorithms.arrays import Floats, Ints
from algorithms.compiled.half_steps import UNASSIGNED, State, draw_sketch, settle
from algorithms.compiled.lanes import WIDTH
from algorithms.compiled.tiles import empty_tiles, to_tiles
from algorithms.distances import own_distances, two_nearest
from algorithms.parallel import TASK_WORK, heartbeat, parallel_map, split


@dataclass(frozen=True)
class Descent:
    """Where a run of Lloyd's algorithm began and ended, with no steps in between."""

    start: Floats
    centers: Floats
    labels: Ints
    inertia: float

    def beats(self, other: "Descent") -> bool:
        """Whether J is lower by more than rounding, which must not choose between equals."""
        return self.inertia < other.inertia * (1 - 1e-9)


def best_of(descents: Iterable[Descent]) -> Descent:
    return reduce(lambda best, other: other if other.beats(best) else best, descents)


class Sample:
    """Rows, how many of the table's rows each stands for, and the layouts that kernels read."""

    def __init__(self, X: Floats, weights: Floats | None = None) -> None:
        self.X = X
        self._weights = np.empty(0) if weights is None else weights
        self._tiles: Floats | None = None

        # Any frame gives the same labels. One that suits the typical row leaves fewest close calls.
        probe = np.sort(X[:: 1 + len(X) // 16], axis=0)
        self._origin = probe[len(probe) // 2]
        self._scale = 1 / float((probe[-1 - len(probe) // 4] - probe[len(probe) // 4]).max() or 1)
        self._sketch = empty_tiles(math.ceil(len(X) / WIDTH), X.shape[1] + 1, np.float32)
        parallel_map(self._draw, split(len(self._sketch), work=8 * X.size))

    def _draw(self, part: tuple[int, int]) -> None:
        start, stop = part
        rows = self.X[start * WIDTH : stop * WIDTH]
        draw_sketch(rows, self._origin, self._scale, self._sketch[start:stop])

    @property
    def tiles(self) -> Floats:
        if self._tiles is None:
            self._tiles = to_tiles(self.X)
        return self._tiles

    def weigh(self, values: Floats) -> Floats:
        """Each row's value, times the number of rows that it stands for."""
        return values * self._weights if len(self._weights) else values

    def begin(self, centers: Floats, parts: int = 1) -> State:
        """A run from these centres, before its first assignment."""
        labels = np.full((len(self._sketch), WIDTH), UNASSIGNED, np.float32)
        sums = np.zeros((parts, len(centers), 2, centers.shape[1] + 1))
        sketch = self._sketch, self._origin, self._scale
        return State(self.X, self._weights, *sketch, centers.copy(), labels, sums)

    def outcome(self, start: Floats, state: State) -> Descent:
        labels = state.labels.ravel()[: len(self.X)].astype(np.int64)
        errors = self.weigh(own_distances(self.X, state.centers, labels))
        return Descent(start, state.centers, labels, float(errors.sum()))

    def descend(self, start: Floats, max_iter: int) -> Descent:
        """Lloyd's algorithm for a search, which makes thousands of runs and watches none."""
        state = self.begin(start)
        burst = 1 + 100 * TASK_WORK // (len(self.X) * start.size)
        for done in range(0, max_iter, burst):
            heartbeat()
            if settle(state, min(burst, max_iter - done), 0.0):
                break
        return self.outcome(start, state)


def coreset(X: Floats, rough_centers: Floats, size: int, rng: np.random.Generator) -> Sample:
    """About `size` weighted rows whose J estimates that of X, for any centres.

    Half the draws are shared equally among the rough clusters, and half go by squared distance
    from them. So a small far cluster is kept, whether or not the rough centres had found it.
    """
    labels, errors, _ = two_nearest(X, rough_centers)
    share = 1 / (len(rough_centers) * np.bincount(labels)[labels]) + errors / (errors.sum() or 1)
    weights = np.ceil(2 / (size * share))
    drawn = rng.random(len(X)) * weights < 1
    return Sample(X[drawn], weights[drawn])
