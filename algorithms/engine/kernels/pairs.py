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
            to_cell, last = fill(0.0), bounds[cell + 1] - 1
            for other in range(bounds[cell], last + 1, 3):  # Three at a time share each load.
                i, j = np.uint64(other), np.uint64(min(other + 1, last))
                m = np.uint64(min(other + 2, last))
                a = b = c = fill(0.0)
                for column in range(np.uint64(X.shape[1])):
                    x = rows[t, column]
                    to_a, to_b, to_c = x - X[i, column], x - X[j, column], x - X[m, column]
                    a, b = multiply_add(to_a, to_a, a), multiply_add(to_b, to_b, b)
                    c = multiply_add(to_c, to_c, c)
                to_cell += sqrt(a) + sqrt(b) * (j - i) + sqrt(c) * (m - j)  # 0 past the cell's end
            for labeling in range(clusters.shape[1]):
                sums[t, clusters[cell, labeling]] += to_cell
