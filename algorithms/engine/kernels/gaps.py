"""The E-step for rows with gaps, one row at a time.

With P = Σ⁻¹ and z = x − μ, the gaps M of a row are Gaussian given its other values O, with mean
−P[M, M]⁻¹·P[M, O]·z[O] and covariance P[M, M]⁻¹. So only a matrix as small as the gaps is inverted.
"""

import math

import numpy as np

from algorithms.engine.arrays import Floats, Ints
from algorithms.engine.compiling import helper, kernel


@kernel
def log_marginals(
    X: Floats, means: Floats, precisions: Floats, log_scales: Floats, diagonal: bool, out: Floats
) -> None:
    """out[j, i] = the log density of row i's values under Gaussian j, its gaps integrated out."""
    k, d = means.shape
    z, gaps, spread = np.empty(d), np.empty(d, np.int64), np.empty((d, d))
    for i in range(len(X)):
        for j in range(k):
            _, log_volume = _complete(X[i], means[j], precisions[j], diagonal, z, gaps, spread)
            distance = 0.0
            for a in range(d):
                inner = 0.5 * precisions[j, a, a] * z[a]
                for b in range(0 if diagonal else a):
                    inner += precisions[j, a, b] * z[b]
                distance += inner * z[a]
            out[j, i] = log_scales[j] - distance + log_volume


@kernel
def add_expected_moments(
    X: Floats, weights: Floats, means: Floats, precisions: Floats, diagonal: bool, moments: Floats
) -> None:
    """moments[j] += Σ weights[j, i]·E[z·zᵀ | row i's values], in the layout of `em_steps`."""
    k, d = means.shape
    z, gaps, spread = np.empty(d), np.empty(d, np.int64), np.empty((d, d))
    for i in range(len(X)):
        for j in range(k):
            r = weights[j, i]
            if r < 1e-12:
                continue
            m, _ = _complete(X[i], means[j], precisions[j], diagonal, z, gaps, spread)
            moments[j, d, d] += r
            for a in range(d):
                moments[j, d, a] += r * z[a]
                for b in range(a if diagonal else 0, a + 1):
                    moments[j, a, b] += r * z[a] * z[b]
            for a in range(m):
                for b in range(a if diagonal else 0, a + 1):
                    moments[j, gaps[a], gaps[b]] += r * spread[a, b]


@helper
def _complete(
    x: Floats, mean: Floats, P: Floats, diagonal: bool, z: Floats, gaps: Ints, spread: Floats
) -> tuple[int, float]:
    """Fill in E[z], the gaps' positions and their covariance C. Returns m and log √det(2π·C)."""
    m, log_volume = 0, 0.0
    for a in range(len(x)):
        z[a] = x[a] - mean[a]
        if math.isnan(z[a]):
            z[a], gaps[m] = 0.0, a
            m += 1
    for a in range(m):
        for b in range(a if diagonal else 0, a + 1 if diagonal else m):
            spread[a, b] = P[gaps[a], gaps[b]]

    for p in range(m):  # Gauss–Jordan, in place. The pivots multiply to the determinant.
        pivot, spread[p, p] = spread[p, p], 1.0
        log_volume += 0.5 * math.log(2 * math.pi / pivot)
        for b in range(p if diagonal else 0, p + 1 if diagonal else m):
            spread[p, b] /= pivot
        for a in range(0 if diagonal else m):
            if a != p:
                factor, spread[a, p] = spread[a, p], 0.0
                for b in range(m):
                    spread[a, b] -= factor * spread[p, b]

    for b in range(0 if diagonal else m):
        pull = 0.0
        for c in range(len(x)):
            pull += 0.0 if math.isnan(x[c]) else P[gaps[b], c] * z[c]
        for a in range(m):
            z[gaps[a]] -= spread[a, b] * pull
    return m, log_volume
