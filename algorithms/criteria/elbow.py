"""The elbow of the inertia curve, if it has a clear one."""

import numpy as np

from algorithms.engine.arrays import Floats

CLEAR_BEND = 4 / 3


def find_elbow(inertia: Floats) -> int | None:
    """The K that lies furthest below the line between the curve's ends.

    Noise has such a point too. But there J falls as a power of K, which is straight on log-log
    axes, so an elbow is clear only if that line is markedly steeper before it than after.
    """
    k_max = len(inertia)
    if k_max < 3:
        return None
    k = int(np.argmax(np.linspace(inertia[0], inertia[-1], k_max)[1:-1] - inertia[1:-1])) + 2
    first, at, last = np.log(np.maximum(inertia[[0, k - 1, -1]], inertia[0] * 1e-12))
    before, after = (first - at) / np.log(k), (at - last) / np.log(k_max / k)
    return k if before > CLEAR_BEND * after else None
