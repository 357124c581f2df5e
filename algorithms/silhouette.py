"""The silhouette (Rousseeuw, 1987): is a row nearer to its own cluster than to the next?"""

from collections.abc import Iterable
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from algorithms.arrays import Floats, Ints, as_matrix, encode_labels
from algorithms.compiled.lanes import WIDTH
from algorithms.compiled.pairs import distance_sums
from algorithms.compiled.tiles import from_tiles, to_tiles
from algorithms.parallel import Progress, parallel_map, reporting, split


def silhouette(X: ArrayLike, labels: ArrayLike, progress: Progress | None = None) -> Floats:
    """(b − a) / max(a, b) for each row, exactly, and with no n × n array.

    a is the mean distance to the rest of the row's cluster, and b the least mean distance to
    another cluster. A row alone in its cluster scores 0.
    """
    return silhouettes(X, [labels], progress)[0]


def silhouettes(
    X: ArrayLike, labelings: Iterable[ArrayLike], progress: Progress | None = None
) -> Floats:
    """The silhouette under each labeling, as (labelings, rows), from one pass over the pairs."""
    X = as_matrix(X)
    n, d = X.shape
    labels = np.array([encode_labels(labeling, n) for labeling in labelings]).reshape(-1, n)
    if len(labels) == 0:
        return np.empty((0, n))
    if (labels.max(axis=1) == 0).any():
        raise ValueError("The silhouette needs at least 2 clusters: it is undefined at K = 1.")

    # Number all the labelings' clusters in one series, and group the rows that no labeling parts.
    offsets = np.append(0, np.cumsum(labels.max(axis=1) + 1))
    clusters = labels.T + offsets[:-1]
    sizes = np.bincount(clusters.ravel())
    order = np.lexsort(labels)
    opens_cell = np.append(True, np.diff(clusters[order], axis=0).any(axis=1))
    bounds = np.append(np.flatnonzero(opens_cell), n)
    by_cell, cell_clusters = X[order], np.ascontiguousarray(clusters[order[opens_cell]])
    tiles = to_tiles(X)
    scores = np.empty(labels.shape)

    def score(part: tuple[int, int]) -> None:
        start, stop = part
        rows = slice(start * WIDTH, min(stop * WIDTH, n))
        tiled_sums = np.zeros((stop - start, len(sizes), WIDTH))
        distance_sums(tiles[start:stop], by_cell, bounds, cell_clusters, tiled_sums)
        sums = from_tiles(tiled_sums, rows.stop - rows.start)
        for index, (low, high) in enumerate(pairwise(offsets)):
            scores[index, rows] = widths(sums[:, low:high], sizes[low:high], labels[index, rows])

    with reporting(progress) as report:
        parallel_map(score, split(len(tiles), work=n * n * (d + 10) / 2), report)
    return scores


def widths(sums: Floats, sizes: Ints, labels: Ints) -> Floats:
    """Silhouettes from each row's summed distance to each cluster."""
    own = np.arange(len(labels)), labels
    others = sizes[labels] - 1
    a = sums[own] / np.maximum(others, 1)
    means = sums / sizes
    means[own] = np.inf
    b = means.min(axis=1)
    scale = np.maximum(a, b)
    return np.divide(b - a, scale, out=np.zeros(len(a)), where=(others > 0) & (scale > 0))
