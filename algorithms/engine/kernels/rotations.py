"""One sweep of plane rotations towards the axes that several covariances share best."""

import math

from algorithms.engine.arrays import Floats
from algorithms.engine.compiling import helper, kernel


@kernel
def turn_axes(axes: Floats, scatters: Floats, precisions: Floats) -> Floats:
    """Lower Σⱼ Σₐ precisions[j, a]·scatters[j, a, a], where the scatters are seen from the axes.

    For one pair of axes that sum is c·cos 2θ + s·sin 2θ and a constant, so the best turn is exact
    (after Flury and Gautschi, 1986). The axes and the scatters are turned in place.
    """
    k, d = precisions.shape
    for p in range(d):
        for q in range(p):
            c = s = 0.0
            for j in range(k):
                difference = precisions[j, q] - precisions[j, p]
                c += difference * (scatters[j, p, p] - scatters[j, q, q]) / 2
                s += difference * scatters[j, p, q]
            angle = math.atan2(s, c) / 2
            cos, sin = math.cos(angle), math.sin(angle)
            for a in range(d):
                axes[a, p], axes[a, q] = _turned(axes[a, p], axes[a, q], cos, sin)
            for j in range(k):
                S = scatters[j]
                for a in range(d):
                    S[p, a], S[q, a] = _turned(S[p, a], S[q, a], cos, sin)
                for a in range(d):
                    S[a, p], S[a, q] = _turned(S[a, p], S[a, q], cos, sin)
    return axes


@helper
def _turned(x: float, y: float, cos: float, sin: float) -> tuple[float, float]:
    return cos * x + sin * y, cos * y - sin * x
