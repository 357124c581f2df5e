"""Rows laid out for k-means, and the half-steps and the seeding that run on them."""

import math

import numpy as np

from algorithms.engine.arrays import Floats, Ints
from algorithms.engine.kernels.half_steps import UNASSIGNED, LloydState, assign, draw_sketch
from algorithms.engine.kernels.lanes import WIDTH
from algorithms.engine.kernels.plus_plus import add_seeds
from algorithms.engine.kernels.tiles import empty_tiles, to_tiles
from algorithms.engine.kernels.transfers import transfer_rows
from algorithms.engine.parallel import bursts, parallel_map, split

__all__ = ["LloydState", "SharedHalfSteps", "WeightedRows", "transfer_rows"]


class WeightedRows:
    """A whole table, or a sample of one in which each row stands for several."""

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

    def weigh(self, values: Floats) -> Floats:
        """Each row's value, times the number of rows that it stands for."""
        return values * self._weights if len(self._weights) else values

    def begin(self, centers: Floats, parts: int = 1) -> LloydState:
        """A run from these centres, before its first assignment."""
        labels = np.full((len(self._sketch), WIDTH), UNASSIGNED, np.float32)
        sums = np.zeros((parts, len(centers), 2, centers.shape[1] + 1))
        sketch = self._sketch, self._origin, self._scale
        return LloydState(self.X, self._weights, *sketch, centers.copy(), labels, sums)

    def labels_in(self, state: LloydState) -> Ints:
        return state.labels.ravel()[: len(self.X)].astype(np.int64)

    def draw_by_distance(self, draws: Floats) -> Ints:
        """A row for each line of uniform draws, favouring those far from the rows chosen so far.

        Each draw proposes a row with probability proportional to its weighted squared distance,
        and of a line's proposals the one that leaves the least J wins.
        """
        X = self.X
        if self._tiles is None:
            self._tiles = to_tiles(X)
        weights = np.zeros((len(self._tiles), WIDTH))
        weights.ravel()[: len(X)] = self._weights if len(self._weights) else 1
        costs = weights * (1e305 / weights.sum())  # At first every row is equally, immensely far.
        running = costs.sum(axis=1).cumsum()
        chosen = np.empty(len(draws), np.int64)
        for lines in bursts(len(draws), work_each=5 * X.size):
            add_seeds(X, self._tiles, weights, costs, running, draws[lines], chosen[lines])
        return chosen


class SharedHalfSteps:
    """One run's half-steps, with the rows of a large table shared among the cores."""

    def __init__(self, rows: WeightedRows, start: Floats) -> None:
        n = len(rows.X)
        self._parts = split(math.ceil(n / WIDTH), work=n * (start.size + 10) / 2, least=256)
        self.state = rows.begin(start, len(self._parts))

    def assign(self) -> tuple[int, float]:
        """How many rows switched, and how far that lowered J."""
        if len(self._parts) == 1:
            return self._assign_part(0)
        tallies = parallel_map(self._assign_part, range(len(self._parts)))
        return sum(switched for switched, _ in tallies), sum(fall for _, fall in tallies)

    def _assign_part(self, part: int) -> tuple[int, float]:
        return assign(self.state, part, *self._parts[part], True)
