"""The two half-steps of Lloyd's algorithm, made to touch only the rows that might switch.

Each row carries its slack: how much farther the second-nearest centre is than its own. When
centres move, the triangle inequality bounds the slack that a row can lose, and a row with some
left need not be measured (after Hamerly, 2010). The clusters' sums change only when a row
switches, and carry their own rounding error, so they never drift.
"""

import math
from typing import NamedTuple

import numpy as np

from algorithms.arrays import Floats, Ints
from algorithms.compiled.lanes import (
    WIDTH,
    LaneArray,
    Lanes,
    as_lanes,
    fill,
    helper,
    kernel,
    maximum,
    minimum,
    multiply_add,
    sqrt,
    where,
)
from algorithms.compiled.tiles import squared_distance

BATCH = 1024
CAUTION = 1 - 1e-9  # Slack is understated, so that rounding cannot hide a switch.


class State(NamedTuple):
    """A run of Lloyd's algorithm, which the half-steps change in place."""

    X: Floats
    weights: Floats  # (n,) how many rows each row stands for, at least 1
    centers: Floats  # (k, d)
    labels: Ints  # (n,) −1 before the first assignment
    slack: Floats  # (n,)
    drift: Floats  # (k,) the most slack that the last update can have cost a cluster's rows
    sums: Floats  # (parts, k, d + 1, 2) each column's sum, then the size; value and rounding error

    @classmethod
    def start(cls, X: Floats, weights: Floats, centers: Floats, parts: int = 1) -> "State":
        n, (k, d) = len(X), centers.shape
        sums = np.zeros((parts, k, d + 1, 2))
        return cls(X, weights, centers.copy(), np.full(n, -1), np.zeros(n), np.zeros(k), sums)


@kernel
def assign(state: State, part: int, start: int, stop: int) -> tuple[int, float]:
    """Move each row to a strictly nearer centre. Returns the rows switched and the fall in J."""
    X, weights, centers, labels, slack, drift, sums = state
    d = X.shape[1]
    doubtful = np.empty(BATCH, np.uint64)
    tile, found = np.empty((1, d, WIDTH)), np.empty((1, 3, WIDTH))
    tile_lanes, found_lanes = as_lanes(tile), as_lanes(found)
    switched, fall = 0, 0.0

    for batch in range(start, stop, BATCH):
        count = 0
        for row in range(batch, batch + BATCH if batch + BATCH < stop else stop):
            i = np.uint64(row)  # An unsigned index spares the check for a negative one.
            slack[i] -= drift[labels[i]]
            doubtful[np.uint64(count)] = i
            count += slack[i] <= 0

        for first in range(0, count, WIDTH):
            filled = WIDTH if first + WIDTH < count else count - first
            for lane in range(WIDTH):
                i = doubtful[first + lane if lane < filled else first]
                for c in range(d):
                    tile[0, c, lane] = X[i, c]
            nearest, least, second = _two_nearest(tile_lanes, 0, centers)
            found_lanes[0, 0], found_lanes[0, 1] = nearest, least
            found_lanes[0, 2] = CAUTION * sqrt(second) - sqrt(least)

            for lane in range(filled):
                i = doubtful[first + lane]
                old, new, slack[i] = labels[i], np.int64(found[0, 0, lane]), found[0, 2, lane]
                if new == old:
                    continue
                if old >= 0:
                    gain = _row_distance(X, i, centers, old) - found[0, 1, lane]
                    if gain <= 0:
                        continue
                    fall += weights[i] * gain
                    _add_row(sums, part, old, X, i, -weights[i])
                _add_row(sums, part, new, X, i, weights[i])
                labels[i] = new
                switched += 1
    return switched, fall


@kernel
def update(state: State) -> float:
    """Move each centre that has rows to their mean. Returns the fall in J, Σ size·‖move‖²."""
    centers, drift, sums = state.centers, state.drift, state.sums
    k, d = centers.shape
    fall, longest, runner_up = 0.0, 0.0, 0.0
    for j in range(k):
        size, _ = _sum_of_parts(sums, j, d)
        move = 0.0
        for c in range(d if size > 0.5 else 0):
            value, error = _sum_of_parts(sums, j, c)
            mean = value / size
            mean += (multiply_add(-mean, size, value) + error) / size
            move += (mean - centers[j, c]) * (mean - centers[j, c])
            centers[j, c] = mean
        fall += size * move
        drift[j] = math.sqrt(move)
        if drift[j] > longest:
            longest, runner_up = drift[j], longest
        elif drift[j] > runner_up:
            runner_up = drift[j]
    for j in range(k):  # A row's own centre may have fled, and the fastest other one closed in.
        drift[j] += runner_up if drift[j] == longest else longest
    return fall


@kernel
def settle(state: State, max_iter: int) -> bool:
    """Alternate the half-steps with no record kept. Returns whether the labels came to rest."""
    zero = np.int64(0)  # A literal 0 would compile `assign` a second time.
    for _ in range(max_iter):
        switched, _ = assign(state, zero, zero, len(state.X))
        if switched == 0:
            return True
        update(state)
    return False


@kernel
def own_distances(X: Floats, centers: Floats, labels: Ints, out: Floats) -> None:
    """out[i] = ‖X[i] − centers[labels[i]]‖²."""
    for i in range(len(X)):
        out[i] = _row_distance(X, np.uint64(i), centers, labels[i])


@kernel
def two_nearest(tiles: Floats, centers: Floats, out: Floats) -> None:
    """For each row: its nearest centre, the squared distance to it, and that to the next."""
    rows, found = as_lanes(tiles), as_lanes(out)
    for t in range(len(rows)):
        found[t, 0], found[t, 1], found[t, 2] = _two_nearest(rows, t, centers)


@helper
def _two_nearest(rows: LaneArray, t: int, centers: Floats) -> tuple[Lanes, Lanes, Lanes]:
    nearest, least, second = fill(0.0), fill(np.inf), fill(np.inf)
    for j in range(len(centers)):
        distance = squared_distance(rows, t, centers, j)
        nearest = where(distance < least, j, nearest)
        second = minimum(second, maximum(least, distance))
        least = minimum(least, distance)
    return nearest, least, second


@helper
def _row_distance(X: Floats, i: np.uint64, centers: Floats, j: int) -> float:
    distance = 0.0
    for c in range(X.shape[1]):
        difference = X[i, c] - centers[j, c]
        distance += difference * difference
    return distance


@helper
def _add_row(sums: Floats, part: int, j: int, X: Floats, i: np.uint64, weight: float) -> None:
    d = X.shape[1]
    for c in range(d):
        sums[part, j, c, 0], lost = _two_sum(sums[part, j, c, 0], weight * X[i, c])
        sums[part, j, c, 1] += lost
    sums[part, j, d, 0] += weight


@helper
def _sum_of_parts(sums: Floats, j: int, c: int) -> tuple[float, float]:
    value, error = 0.0, 0.0
    for part in range(len(sums)):
        value, lost = _two_sum(value, sums[part, j, c, 0])
        error += lost + sums[part, j, c, 1]
    return value, error


@helper
def _two_sum(a: float, b: float) -> tuple[float, float]:
    """a + b as rounded, and exactly what the rounding lost (Knuth)."""
    rounded = a + b
    b_part = rounded - a
    return rounded, (a - (rounded - b_part)) + (b - b_part)
