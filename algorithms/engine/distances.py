"""Distances from rows to centres, and to other rows."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from algorithms.engine.arrays import Floats, Ints
from algorithms.engine.kernels import half_steps, nearest, pairs
from algorithms.engine.kernels.lanes import WIDTH
from algorithms.engine.kernels.tiles import from_tiles, to_tiles
from algorithms.engine.parallel import CORES, Progress, parallel_map, split


class Nearest(NamedTuple):
    """For each row: its nearest centre, the squared distance to it, and that to the next one."""

    labels: Ints
    least: Floats
    second: Floats


def squared_distances(X: Floats, points: Floats) -> Floats:
    """‖X[i] − points[j]‖² for every i and j, from exact differences."""
    X, out = np.array(X, float, order="C"), np.empty((len(X), len(points)))

    def measure(part: tuple[int, int]) -> None:
        start, stop = part
        tiles = to_tiles(points[start:stop])
        found = np.empty((len(X), len(tiles), WIDTH))
        nearest.to_each(tiles, X, found)
        out[:, start:stop] = found.reshape(len(X), -1)[:, : stop - start]

    parallel_map(measure, split(len(points), work=X.size * len(points), least=256))
    return out


def own_distances(X: Floats, centers: Floats, labels: Ints) -> Floats:
    """‖X[i] − centers[labels[i]]‖² for every i."""
    out = np.empty(len(X))
    parts = [slice(*part) for part in split(len(X), work=4 * X.size)]
    parallel_map(lambda at: half_steps.own_distances(X[at], centers, labels[at], out[at]), parts)
    return out


def two_nearest(X: Floats, centers: Floats) -> Nearest:
    out = np.empty((3, len(X)))

    def measure(part: tuple[int, int]) -> None:
        start, stop = part
        tiles = to_tiles(X[start:stop])
        found = np.empty((3, len(tiles), WIDTH))
        nearest.two_nearest(tiles, centers, found)
        out[:, start:stop] = found.reshape(3, -1)[:, : stop - start]

    parallel_map(measure, split(len(X), work=X.size * len(centers), least=4096))
    return Nearest(out[0].astype(np.int64), out[1], out[2])


def nearest_rows(X: Floats, count: int) -> tuple[Floats, Ints]:
    """For each row, the distances to its `count` nearest, itself first, and their positions."""
    from scipy.spatial import KDTree

    # Large leaves, since in many columns a tree prunes little.
    return KDTree(X, leafsize=64).query(X, count, workers=CORES if X.size > 10_000 else 1)


def map_distance_sums(
    task: Callable[[slice, Floats], None],
    X: Floats,
    others: Floats,
    groups: Ints,
    progress: Progress,
) -> None:
    """Call task(rows, sums) on stretches of X, with sums[i, g] = Σ ‖X[rows][i] − o‖ over group g.

    `groups` has a line for each of the `others`, which lists all the groups that it is in.
    """
    # Others that share all their groups form a cell, whose distances are added up just once.
    order = np.lexsort(groups.T)
    opens_cell = np.append(True, np.diff(groups[order], axis=0).any(axis=1))
    bounds = np.append(np.flatnonzero(opens_cell), len(others))
    by_cell, cell_groups = others[order], np.ascontiguousarray(groups[order[opens_cell]])
    n, n_groups = len(X), cell_groups.max() + 1

    def measure(part: tuple[int, int]) -> None:
        rows = slice(part[0] * WIDTH, min(part[1] * WIDTH, n))
        tiles = to_tiles(X[rows])
        sums = np.zeros((len(tiles), n_groups, WIDTH))
        pairs.distance_sums(tiles, by_cell, bounds, cell_groups, sums)
        task(rows, from_tiles(sums, rows.stop - rows.start))

    work = n * len(others) * (X.shape[1] + 10) / 2
    parallel_map(measure, split(math.ceil(n / WIDTH), work), progress)
