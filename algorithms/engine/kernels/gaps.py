"""The E-step for rows with gaps, when the columns are correlated.

With P = Σ⁻¹ and z = x − μ, the gaps M of a row are Gaussian given its other values O, with mean
−P[M, M]⁻¹·P[M, O]·z[O] and covariance P[M, M]⁻¹. So only a matrix as small as the gaps is inverted.
"""

import math

import numpy as np

from algorithms.engine.arrays import Floats, Ints
from algorithms.engine.compiling import compiler, kernel

vectorized = compiler(no_cpython_wrapper=True, _nrt=False, fastmath={"reassoc", "contract"})


@kernel
def log_marginals(
    X: Floats, means: Floats, precisions: Floats, log_scales: Floats, out: Floats
) -> None:
    """out[j, i] = the log density of row i's values under Gaussian j, its gaps integrated out."""
    k, d = means.shape
    z, gaps, spread, pulls = np.empty(d), np.empty(d, np.int64), np.empty((d, d)), np.empty(d)
    for j in range(k):
        for i in range(len(X)):
            _, log_volume = _complete(X, i, means, precisions, j, z, gaps, spread, pulls)
            out[j, i] = log_scales[j] - _quadratic(precisions, j, z) / 2 + log_volume


@kernel
def add_expected_moments(
    X: Floats, weights: Floats, means: Floats, precisions: Floats, moments: Floats
) -> None:
    """moments[j] += Σ weights[j, i]·E[z·zᵀ | row i's values], in the layout of `em_steps`."""
    k, d = means.shape
    z, gaps, spread, pulls = np.ones(d + 1), np.empty(d, np.int64), np.empty((d, d)), np.empty(d)
    for j in range(k):
        for i in range(len(X)):
            r = weights[j, i]
            if r < 1e-12:
                continue
            m, _ = _complete(X, i, means, precisions, j, z, gaps, spread, pulls)
            for a in range(d + 1):
                weighted = r * z[a]
                for b in range(d + 1):  # The whole square vectorises, and only half is read.
                    moments[j, a, b] += weighted * z[b]
            for a in range(m):
                for b in range(a + 1):
                    moments[j, gaps[a], gaps[b]] += r * spread[a, b]


@vectorized
def _quadratic(precisions: Floats, j: int, z: Floats) -> float:
    total = 0.0
    for a in range(len(z)):
        for b in range(len(z)):
            total += z[a] * precisions[j, a, b] * z[b]
    return total


@vectorized
def _complete(
    X: Floats,
    i: int,
    means: Floats,
    precisions: Floats,
    j: int,
    z: Floats,
    gaps: Ints,
    spread: Floats,
    pulls: Floats,
) -> tuple[int, float]:
    """Fill in E[z], the gaps' positions and their covariance C. Returns m and log √det(2π·C)."""
    d, m, log_volume = X.shape[1], 0, 0.0
    for a in range(d):
        z[a] = X[i, a] - means[j, a]
        if math.isnan(z[a]):
            z[a], gaps[m] = 0.0, a
            m += 1
    for a in range(m):
        pull = 0.0
        for c in range(d):
            pull += precisions[j, gaps[a], c] * z[c]
        pulls[a] = pull
        for b in range(m):
            spread[a, b] = precisions[j, gaps[a], gaps[b]]

    for p in range(m):  # Gauss–Jordan, in place. The pivots multiply to the determinant.
        pivot, spread[p, p] = spread[p, p], 1.0
        log_volume += 0.5 * math.log(2 * math.pi / pivot)
        for b in range(m):
            spread[p, b] /= pivot
        for a in range(m):
            if a != p:
                factor, spread[a, p] = spread[a, p], 0.0
                for b in range(m):
                    spread[a, b] -= factor * spread[p, b]

    for a in range(m):
        for b in range(m):
            z[gaps[a]] -= spread[a, b] * pulls[b]
    return m, log_volume
