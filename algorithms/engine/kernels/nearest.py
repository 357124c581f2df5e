"""Each row's distances to the centres, in float64."""

import numpy as np

from algorithms.engine.arrays import Floats
from algorithms.engine.compiling import kernel
from algorithms.engine.kernels.lanes import as_lanes, fill
from algorithms.engine.kernels.tiles import rank, squared_distance


@kernel
def two_nearest(tiles: Floats, centers: Floats, out: Floats) -> None:
    """out[:, t] = the nearest centre, the squared distance to it, and that to the next."""
    rows, found = as_lanes(tiles), as_lanes(out)
    for t in range(len(rows)):
        nearest, least, second = fill(0.0), fill(np.inf), fill(np.inf)
        for j in range(len(centers)):
            distance = squared_distance(rows, t, centers, j)
            nearest, least, second = rank(distance, j, nearest, least, second)
        found[0, t], found[1, t], found[2, t] = nearest, least, second


@kernel
def to_each(tiles: Floats, centers: Floats, out: Floats) -> None:
    """out[j, t] = the squared distance to centre j."""
    rows, found = as_lanes(tiles), as_lanes(out)
    for t in range(len(rows)):
        for j in range(len(centers)):
            found[j, t] = squared_distance(rows, t, centers, j)
