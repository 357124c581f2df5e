"""Tiles: sixteen rows at a time, turned on their side so that each column fills the lanes."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from algorithms.engine.arrays import Floats, Ints
from algorithms.engine.compiling import compiler, helper
from algorithms.engine.kernels.lanes import (
    WIDTH,
    LaneArray,
    Lanes,
    as_exponent,
    fill,
    maximum,
    minimum,
    multiply_add,
    where,
)


def to_tiles(X: Floats | Ints) -> Floats:
    """tiles[t, c, lane] = X[16·t + lane, c]. The last row fills out the last tile."""
    n, d = X.shape
    full, rest = divmod(n, WIDTH)
    tiles = empty_tiles(full + (rest > 0), d)
    rows = tiles.transpose(0, 2, 1)
    rows[:full] = X[: n - rest].reshape(full, WIDTH, d)
    rows[full:] = X[-1]
    rows[full:, :rest] = X[n - rest :]
    return tiles


def from_tiles(tiles: Floats, n: int) -> Floats:
    """The n rows that the tiles hold."""
    return tiles.transpose(0, 2, 1).reshape(-1, tiles.shape[1])[:n]


def empty_tiles(count: int, d: int, dtype: type = np.float64) -> NDArray[Any]:
    """Room for tiles. If large, it starts on a cache line, so that no load straddles two."""
    size = count * d * WIDTH
    if size < 2048:
        return np.empty((count, d, WIDTH), dtype)
    room: NDArray[Any] = np.empty(size + 16, dtype)
    start = -room.ctypes.data % 64 // room.itemsize
    return room[start : start + size].reshape(count, d, WIDTH)


@compiler(no_cpython_wrapper=True)
def scratch(rows: int, columns: int) -> Floats:
    """Room for (rows, columns) lanes that starts on a cache line, as `empty_tiles` does."""
    room = np.empty(rows * columns * WIDTH + 8)
    start = -np.int64(room.ctypes.data) % 64 // 8
    return room[start : start + rows * columns * WIDTH].reshape(rows, columns, WIDTH)


@helper
def squared_distance(rows: LaneArray, t: int, points: Floats, j: int) -> Lanes:
    """‖row − points[j]‖² for the rows of tile t.

    Differences come first, which keeps an offset from swamping them, and nothing is fused,
    which keeps a tie a tie.
    """
    distance = fill(0.0)
    for c in range(points.shape[1]):
        difference = rows[t, c] - points[j, c]
        distance += difference * difference
    return distance


@helper
def rank(
    distance: Lanes, j: Lanes, nearest: Lanes, least: Lanes, second: Lanes
) -> tuple[Lanes, Lanes, Lanes]:
    """The nearest centre and the two least distances, once centre j has had its turn."""
    nearest = where(distance < least, j, nearest)
    return nearest, minimum(distance, least), minimum(maximum(distance, least), second)


_LOG2_E = 1 / math.log(2)
_LOG_2_HEAD, _LOG_2_TAIL = 0.693145751953125, 1.4286068203094173e-06
_ROUNDER = 1.5 * 2**52 + 1023  # Adding it leaves round(x) + 1023, an exponent, in the lowest bits.
_TAYLOR = tuple(1 / math.factorial(power) for power in range(13, -1, -1))


@helper
def exp(x: Lanes) -> Lanes:
    """eˣ for x ≤ 0, as 2ᵐ·eʳ with |r| ≤ ½ log 2. It gives 0 below e⁻⁶⁰⁰: subnormals are slow."""
    rounded = multiply_add(x, _LOG2_E, _ROUNDER)
    m = rounded - _ROUNDER
    r = multiply_add(m, -_LOG_2_TAIL, multiply_add(m, -_LOG_2_HEAD, x))
    odd, even, square = fill(_TAYLOR[0]), fill(_TAYLOR[1]), r * r  # Two chains run side by side.
    for term in range(2, len(_TAYLOR), 2):
        odd = multiply_add(odd, square, _TAYLOR[term])
        even = multiply_add(even, square, _TAYLOR[term + 1])
    series = multiply_add(odd, r, even)
    return where(x < -600.0, 0.0, series * as_exponent(rounded))
