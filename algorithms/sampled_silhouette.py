"""The silhouette of every row of a table that has too many pairs to visit them all."""

import numpy as np
from numpy.typing import ArrayLike

from algorithms.arrays import Floats, as_matrix, check_count, encode_labels
from algorithms.compiled.lanes import WIDTH
from algorithms.compiled.pairs import distance_sums
from algorithms.compiled.tiles import from_tiles, to_tiles
from algorithms.parallel import Progress, parallel_map, reporting, split
from algorithms.silhouette import widths


def sampled_silhouette(
    X: ArrayLike,
    labels: ArrayLike,
    per_cluster: int,
    seed: int = 0,
    progress: Progress | None = None,
) -> Floats:
    """A row's summed distance to a cluster is estimated from `per_cluster` of its rows.

    Smaller clusters are taken whole, so a large enough sample gives the exact silhouette.
    """
    X = as_matrix(X)
    n, d = X.shape
    check_count(per_cluster, "per_cluster")
    codes = encode_labels(labels, n)
    sizes = np.bincount(codes)
    if len(sizes) == 1:
        raise ValueError("The silhouette needs at least 2 clusters: it is undefined at K = 1.")

    rng, drawn = np.random.default_rng(seed), np.minimum(sizes, per_cluster)
    picks = [rng.choice(np.flatnonzero(codes == j), m, replace=False) for j, m in enumerate(drawn)]
    sample, bounds = X[np.concatenate(picks)], np.append(0, drawn.cumsum())
    clusters = np.arange(len(sizes)).reshape(-1, 1)

    def score(part: tuple[int, int]) -> Floats:
        start, stop = part
        tiles = to_tiles(X[start:stop])
        sums = np.zeros((len(tiles), len(sizes), WIDTH))
        distance_sums(tiles, sample, bounds, clusters, sums)
        return widths(from_tiles(sums, stop - start) * (sizes / drawn), sizes, codes[start:stop])

    with reporting(progress) as report:
        parts = split(n, work=n * len(sample) * (d + 10) / 20, least=1024)
        return np.concatenate(parallel_map(score, parts, report))
