"""Generated data whose true groups are known. One unit is the noise's sd at spread 1."""

from collections.abc import Callable
from dataclasses import dataclass
from string import ascii_uppercase

import numpy as np
import pandas as pd
from numpy.random import Generator

from softmeans.tables.built_in import BuiltInTable
from softmeans.tables.reading import table_from_frame
from softmeans.tables.table import Table, TableError

RANGES = {"rows": (10, 1_000_000), "clusters": (1, 50), "spread": (0.2, 3), "columns": (1, 50)}
REACH = 2.8  # the nearest two clusters meet this many sds from their centres
MOONS_IN_A_LINE = 6


@dataclass(frozen=True)
class Shape:
    title: str
    about: str
    draw: Callable[[np.ndarray, np.ndarray, Generator], np.ndarray]  # (groups, noise, rng)
    size_ratio: float = 1  # of the largest group to the smallest
    grouped: bool = True


def generate(
    shape: str,
    rows: int = 500,
    clusters: int = 3,
    spread: float = 1.0,
    columns: int = 2,
    seed: int = 0,
) -> Table:
    """Rows in random order, with each one's true group in the column "group"."""
    settings = {"rows": rows, "clusters": clusters, "spread": spread, "columns": columns}
    for setting, (least, most) in RANGES.items():
        if not least <= settings[setting] <= most:
            raise TableError(f"Choose {setting} between {least:,} and {most:,}.")

    kind, rng = SHAPES[shape], np.random.default_rng(seed)
    k = min(clusters, rows) if kind.grouped else 1
    groups = rng.permutation(np.repeat(np.arange(k), _sizes(rows, k, kind.size_ratio)))
    points = kind.draw(groups, rng.normal(scale=spread, size=(rows, columns)), rng)

    names = ["x", "y"][:columns] if columns <= 2 else [f"x{j + 1}" for j in range(columns)]
    frame = pd.DataFrame(points.round(4, out=points), columns=names, copy=False)
    # Letters, so that nobody takes group 1 to mean cluster 1.
    letters = [*ascii_uppercase, *(f"A{letter}" for letter in ascii_uppercase)]
    frame["group"] = pd.array(letters, dtype="str").take(groups)
    return BuiltInTable(
        **vars(table_from_frame(frame, kind.title)),
        maker="generate",
        arguments=(shape, int(rows), int(clusters), float(spread), int(columns), int(seed)),
    )


def _blobs(groups: np.ndarray, noise: np.ndarray, rng: Generator) -> np.ndarray:
    return noise + _centers(np.ones(groups.max() + 1), noise.shape[1], rng)[groups]


def _uniform(groups: np.ndarray, noise: np.ndarray, rng: Generator) -> np.ndarray:
    return rng.uniform(0, 10, noise.shape)


def _unequal_spreads(groups: np.ndarray, noise: np.ndarray, rng: Generator) -> np.ndarray:
    sds = np.geomspace(2, 0.4, groups.max() + 1)
    return noise * sds[groups, None] + _centers(sds, noise.shape[1], rng)[groups]


def _stretched(groups: np.ndarray, noise: np.ndarray, rng: Generator) -> np.ndarray:
    k, d = groups.max() + 1, noise.shape[1]
    if d == 1:
        return _blobs(groups, noise, rng)
    across = _centers(np.full(k, 1.2), d - 1, rng)
    # Longer than the bundle is wide, so that k-means gains by cutting across it.
    length = 6 + 1.5 * np.linalg.norm(across, axis=1).max()
    along = length * (rng.normal(size=len(groups)) + rng.uniform(-0.3, 0.3, k)[groups])
    points = np.column_stack([along, noise[:, 1:] + across[groups]])
    # Mirrored onto the diagonal, where scaling the columns cannot undo the stretch.
    normal = np.eye(d)[0] - d**-0.5
    return points @ (np.eye(d) - 2 * np.outer(normal, normal) / (normal @ normal))


def _rings(groups: np.ndarray, noise: np.ndarray, rng: Generator) -> np.ndarray:
    radius, angle = 5 + 9 * groups, rng.uniform(0, 2 * np.pi, len(groups))
    return noise + _plane_in(noise.shape[1], radius * np.cos(angle), radius * np.sin(angle))


def _moons(groups: np.ndarray, noise: np.ndarray, rng: Generator) -> np.ndarray:
    radius, angle = 14, rng.uniform(0, np.pi, len(groups))
    line, place = np.divmod(groups, MOONS_IN_A_LINE)
    x = np.cos(angle) + 1.25 * place
    y = np.where(place % 2, 0.45 - np.sin(angle), np.sin(angle)) - 2.2 * line
    return noise + _plane_in(noise.shape[1], radius * x, radius * y)


def _plane_in(d: int, x: np.ndarray, y: np.ndarray) -> np.ndarray:
    """A flat figure tilted so that every column sees it, and scaling them does not drown it."""
    angles = np.pi * np.arange(d) / d
    return np.sqrt(2 / d) * np.column_stack([x, y]) @ np.array([np.cos(angles), np.sin(angles)])


def _sizes(rows: int, k: int, ratio: float) -> np.ndarray:
    weights = np.geomspace(ratio, 1, k)
    ends = np.round((rows - k) * weights.cumsum() / weights.sum()).astype(int)
    return 1 + np.diff(ends, prepend=0)


def _centers(sds: np.ndarray, d: int, rng: Generator) -> np.ndarray:
    """Irregular but evenly spread centres, scaled so that the nearest two clusters just touch."""
    k = len(sds)
    if k == 1:
        return np.zeros((1, d))
    if d == 1:
        centers = np.cumsum(rng.uniform(1, 1.25, k) * (sds + np.roll(sds, 1)))[:, None]
    else:
        centers = rng.uniform(-1, 1, (1, d))
        for placed in range(1, k):
            candidates = rng.uniform(-1, 1, (40, d))
            room = _room(candidates, sds[[placed]], centers, sds[:placed]).min(axis=1)
            centers = np.vstack([centers, candidates[room.argmax()]])
    tightest = _room(centers, sds, centers, sds)[np.triu_indices(k, 1)].min()
    return (centers - centers.mean(axis=0)) * REACH / tightest


def _room(a: np.ndarray, a_sds: np.ndarray, b: np.ndarray, b_sds: np.ndarray) -> np.ndarray:
    """The distance between each pair of centres, over the sum of their sds."""
    return np.linalg.norm(a[:, None] - b, axis=2) / (a_sds[:, None] + b_sds)


SHAPES = {
    "blobs": Shape("Blobs", "Round clouds of one size: what k-means is made for.", _blobs),
    "uniform": Shape(
        "Uniform noise",
        "No clusters at all, though k-means will still draw some.",
        _uniform,
        grouped=False,
    ),
    "stretched": Shape(
        "Stretched",
        "Long thin clouds side by side: k-means cuts across them, a full mixture follows them.",
        _stretched,
    ),
    "unequal-sizes": Shape(
        "Unequal sizes",
        "One crowded cloud and ever smaller ones: k-means is tempted to split the big one.",
        _blobs,
        size_ratio=20,
    ),
    "unequal-spreads": Shape(
        "Unequal spreads",
        "Tight clouds beside wide ones: k-means puts each border halfway, which is too far.",
        _unequal_spreads,
    ),
    "rings": Shape("Rings", "Circles inside circles, which no straight border can part.", _rings),
    "moons": Shape("Moons", "Interlocking crescents: plain to the eye, far from round.", _moons),
}
