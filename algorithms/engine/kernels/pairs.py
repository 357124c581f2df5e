"""The pass over all pairs of rows that the silhouette needs."""

import numpy as np

from algorithms.engine.arrays import Floats, Ints
from algorithms.engine.compiling import kernel
from algorithms.engine.kernels.lanes import as_lanes, fill, multiply_add, sqrt


@kernel
def distance_sums(tiles: Floats, X: Floats, bounds: Ints, clusters: Ints, out: Floats) -> None:
    """out[t, j] += Σ ‖row − x‖ over the x in cluster j, for the rows of tile t.

    X is sorted into cells, cell m being X[bounds[m]:bounds[m + 1]]. Its rows all belong to the
    clusters listed in clusters[m], one for each labeling.
    """
    rows, sums = as_lanes(tiles), as_lanes(out)
    for t in range(len(rows)):
        for cell in range(len(clusters)):
            to_cell = fill(0.0)
            for other in range(bounds[cell], bounds[cell + 1]):
                squared = fill(0.0)
                for c in range(X.shape[1]):
                    difference = rows[t, c] - X[np.uint64(other), c]
                    squared = multiply_add(difference, difference, squared)
                to_cell += sqrt(squared)
            for labeling in range(clusters.shape[1]):
                sums[t, clusters[cell, labeling]] += to_cell
