"""The E-step for a Gaussian mixture, and the Cholesky factors that it needs.

It returns moments: for component j, the sum over rows of r·z·zᵀ, where r is the row's
responsibility and z = (x − meanⱼ, 1). One lower triangle thus holds the second moments, the first
(its last row) and the component's size (its last entry). Of a diagonal model's matrices, only the
diagonal is kept, as their first row.
"""

import math

import numpy as np

from algorithms.engine.arrays import Floats, Ints
from algorithms.engine.compiling import compiler, helper, kernel
from algorithms.engine.kernels.lanes import (
    WIDTH,
    LaneArray,
    Lanes,
    as_lanes,
    fill,
    lane_numbers,
    maximum,
    multiply_add,
    sqrt,
    total,
    where,
)
from algorithms.engine.kernels.tiles import exp, scratch

BLOCK = 16  # Tiles that are weighed and then summed while they are still in the cache.


@kernel
def expect(
    tiles: Floats,
    n: int,
    means: Floats,
    whiteners: Floats,
    log_scales: Floats,
    diagonal: bool,
    moments: Floats,
) -> float:
    """Add the first n rows' moments to `moments`, and return their log-likelihood."""
    rows = as_lanes(tiles)
    k, d = means.shape
    shares = as_lanes(scratch(BLOCK, k))
    centered = as_lanes(scratch(1, d))[0]
    offsets, products = scratch(1 if diagonal else d, BLOCK), np.empty((1, WIDTH))
    log_likelihood = 0.0

    for start in range(0, len(rows), BLOCK):
        block = rows[start : start + BLOCK]
        peaks, product = fill(0.0), fill(1.0)
        for t in range(len(block)):
            peak, mass = _weigh(
                block, t, means, whiteners, log_scales, diagonal, centered, shares, t
            )
            real = lane_numbers() < n - (start + t) * WIDTH
            peaks += where(real, peak, 0.0)
            product *= where(real, mass, 1.0)  # One logarithm then serves the whole block.
            scale = where(real, 1.0 / mass, 0.0)
            for j in range(k):
                shares[t, j] *= scale
        as_lanes(products)[0] = product
        log_likelihood += total(peaks)
        for lane in range(WIDTH):
            log_likelihood += math.log(products[0, lane])
        for j in range(k):
            _add_moments(block, shares, means, diagonal, offsets, moments, j)
    return log_likelihood


@helper
def _add_moments(
    block: LaneArray,
    shares: LaneArray,
    means: Floats,
    diagonal: bool,
    offsets: Floats,
    moments: Floats,
    j: int,
) -> None:
    """moments[j] += Σ r·z·zᵀ over a block. On the way, `shares` gives way to its square root."""
    d, last = means.shape[1], moments.shape[1] - 1
    size = fill(0.0)
    for t in range(len(block)):
        size += shares[t, j]
        if not diagonal:
            shares[t, j] = sqrt(shares[t, j])
    moments[j, last, d] += total(size)
    scaled = as_lanes(offsets)
    for a in range(d):
        pull, square = fill(0.0), fill(0.0)
        for t in range(len(block)):
            offset = block[t, a] - means[j, a]
            share = shares[t, j] * offset
            if not diagonal:
                scaled[a, t] = share
                share *= shares[t, j]
            pull += share
            square = multiply_add(share, offset, square)
        moments[j, last, a] += total(pull)
        moments[j, 0 if diagonal else a, a] += total(square)
    if not diagonal:
        _add_cross_products(offsets.reshape(d, -1), len(block) * WIDTH, moments, j)


@compiler(no_cpython_wrapper=True, fastmath={"reassoc", "contract"})
def _add_cross_products(z: Floats, count: int, moments: Floats, j: int) -> None:
    """moments[j, a, b] += Σ z[a]·z[b] over the first `count` entries, for b < a.

    Three by three at a time, so that each number loaded is used three times.
    """
    d = len(z)
    for a in range(1, d, 3):
        a0, a1, a2 = z[a], z[min(a + 1, d - 1)], z[min(a + 2, d - 1)]
        for b in range(0, a, 3):
            b0, b1, b2 = z[b], z[b + 1], z[min(b + 2, d - 1)]
            s0 = s1 = s2 = s3 = s4 = s5 = s6 = s7 = s8 = 0.0
            for i in range(count):
                s0, s1, s2 = s0 + a0[i] * b0[i], s1 + a0[i] * b1[i], s2 + a0[i] * b2[i]
                s3, s4, s5 = s3 + a1[i] * b0[i], s4 + a1[i] * b1[i], s5 + a1[i] * b2[i]
                s6, s7, s8 = s6 + a2[i] * b0[i], s7 + a2[i] * b1[i], s8 + a2[i] * b2[i]
            sums = s0, s1, s2, s3, s4, s5, s6, s7, s8
            for entry in range(9):
                row, column = a + entry // 3, b + entry % 3
                if column < row < d:
                    moments[j, row, column] += sums[entry]


@kernel
def posterior(
    tiles: Floats,
    means: Floats,
    whiteners: Floats,
    log_scales: Floats,
    diagonal: bool,
    responsibilities: Floats,
    log_densities: Floats,
) -> None:
    """Fill in each row's responsibilities and its log density under the mixture."""
    rows = as_lanes(tiles)
    k, d = means.shape
    centered = as_lanes(scratch(1, d))[0]
    found = scratch(1, k + 2)
    shares = as_lanes(found)
    for t in range(len(rows)):
        shares[0, k], shares[0, k + 1] = _weigh(
            rows, t, means, whiteners, log_scales, diagonal, centered, shares, np.int64(0)
        )
        for lane in range(min(WIDTH, len(log_densities) - t * WIDTH)):
            peak, mass = found[0, k, lane], found[0, k + 1, lane]
            log_densities[t * WIDTH + lane] = peak + math.log(mass)
            for j in range(k):
                responsibilities[t * WIDTH + lane, j] = found[0, j, lane] / mass


@helper
def _weigh(
    rows: LaneArray,
    t: int,
    means: Floats,
    whiteners: Floats,
    log_scales: Floats,
    diagonal: bool,
    centered: LaneArray,
    shares: LaneArray,
    slot: int,
) -> tuple[Lanes, Lanes]:
    """shares[slot, j] = exp(ℓⱼ − peak), where ℓⱼ = log_scales[j] − ½‖whiteners[j]·(x − meanⱼ)‖².

    Returns the peak, which is the greatest ℓⱼ, and the sum of the shares.
    """
    k = len(means)
    peak = fill(-np.inf)
    for j in range(k):
        distance = _whitened_distance(rows, t, means, whiteners, diagonal, centered, j)
        shares[slot, j] = multiply_add(distance, -0.5, log_scales[j])
        peak = maximum(peak, shares[slot, j])
    mass = fill(0.0)
    for j in range(k):
        shares[slot, j] = exp(shares[slot, j] - peak)
        mass += shares[slot, j]
    return peak, mass


@helper
def _whitened_distance(
    rows: LaneArray,
    t: int,
    means: Floats,
    whiteners: Floats,
    diagonal: bool,
    centered: LaneArray,
    j: int,
) -> Lanes:
    """‖whiteners[j]·(x − meanⱼ)‖² for the rows of tile t."""
    d = means.shape[1]
    distance = fill(0.0)
    if diagonal:
        for a in range(d):
            white = (rows[t, a] - means[j, a]) * whiteners[j, 0, a]
            distance = multiply_add(white, white, distance)
    else:
        for a in range(d):
            centered[a] = rows[t, a] - means[j, a]
        for pair in range(d % 2, d, 2):  # Two rows of the triangle share each load.
            upper, lower = np.uint64(pair), np.uint64(pair + 1)
            one, other = fill(0.0), centered[lower] * whiteners[j, lower, lower]
            for b in range(lower):
                one = multiply_add(centered[b], whiteners[j, upper, b], one)
                other = multiply_add(centered[b], whiteners[j, lower, b], other)
            distance = multiply_add(one, one, multiply_add(other, other, distance))
        if d % 2:
            white = centered[0] * whiteners[j, 0, 0]
            distance = multiply_add(white, white, distance)
    return distance


@kernel
def log_densities(
    tiles: Floats, means: Floats, whiteners: Floats, log_scales: Floats, out: Floats
) -> None:
    """out[j, t] = ℓⱼ for the rows of tile t: the first half of `expect`, for full matrices."""
    rows, found = as_lanes(tiles), as_lanes(out)
    centered = as_lanes(scratch(1, means.shape[1]))[0]
    for t in range(len(rows)):
        for j in range(len(means)):
            distance = _whitened_distance(rows, t, means, whiteners, False, centered, j)
            found[j, t] = multiply_add(distance, -0.5, log_scales[j])


@kernel
def add_moments(tiles: Floats, weights: Floats, means: Floats, moments: Floats) -> None:
    """Add the moments under the responsibilities weights[j, t]: the second half of `expect`."""
    rows, given = as_lanes(tiles), as_lanes(weights)
    k, d = means.shape
    shares, offsets = as_lanes(scratch(BLOCK, k)), scratch(d, BLOCK)
    for start in range(0, len(rows), BLOCK):
        block = rows[start : start + BLOCK]
        for j in range(k):
            for t in range(len(block)):
                shares[t, j] = given[j, start + t]
            _add_moments(block, shares, means, False, offsets, moments, j)


@kernel
def likeliest(
    tiles: Floats, means: Floats, whiteners: Floats, log_scales: Floats, diagonal: bool, out: Floats
) -> None:
    """out[t] = the j of the greatest ℓⱼ, for the rows of tile t."""
    rows, found = as_lanes(tiles), as_lanes(out)
    centered = as_lanes(scratch(1, means.shape[1]))[0]
    for t in range(len(rows)):
        best, peak = fill(0.0), fill(-np.inf)
        for j in range(len(means)):
            distance = _whitened_distance(rows, t, means, whiteners, diagonal, centered, j)
            height = multiply_add(distance, -0.5, log_scales[j])
            best, peak = where(peak < height, j, best), maximum(peak, height)
        found[t] = best


@kernel
def add_clusters(X: Floats, labels: Ints, diagonal: bool, about: Floats, moments: Floats) -> None:
    """Each cluster's moments about its first row, which goes into `about`."""
    d, last = X.shape[1], moments.shape[1] - 1
    z = np.ones(d + 1)
    for i in range(len(X)):
        j = labels[i]
        for a in range(d if moments[j, last, d] == 0 else 0):
            about[j, a] = X[i, a]
        for a in range(d):
            z[a] = X[i, a] - about[j, a]
        for a in range(d if diagonal else 0):
            moments[j, 0, a] += z[a] * z[a]
        for a in range(0 if diagonal else d):
            for b in range(a + 1):
                moments[j, a, b] += z[a] * z[b]
        for a in range(d + 1):
            moments[j, last, a] += z[a]


@kernel
def centralize(
    moments: Floats, diagonal: bool, sizes: Floats, means: Floats, covariances: Floats
) -> None:
    """From moments about `means`, move those and fill in the sizes and the zeroed covariances."""
    (k, d), last = means.shape, moments.shape[1] - 1
    for j in range(k):
        sizes[j] = size = max(moments[j, last, d], 1e-300)  # With no rows, a mean stays put.
        for a in range(d):
            move = moments[j, last, a] / size
            means[j, a] += move
            if diagonal:
                covariances[j, 0, a] = (moments[j, 0, a] - move * moments[j, last, a]) / size
            for b in range(0 if diagonal else a + 1):
                covariance = (moments[j, a, b] - move * moments[j, last, b]) / size
                covariances[j, a, b] = covariances[j, b, a] = covariance


@kernel
def clears_floor(covariances: Floats, floor: Floats) -> bool:
    """Whether every matrix, less diag(floor), is still positive definite."""
    k, d, _ = covariances.shape
    factor = np.empty((d, d))
    clear = True
    for j in range(k):
        clear &= _cholesky(covariances, j, floor, factor)
    return clear


@kernel
def whiten(
    weights: Floats, covariances: Floats, diagonal: bool, whiteners: Floats, log_scales: Floats
) -> bool:
    """With Σⱼ = L·Lᵀ: whiteners[j] = L⁻¹, and log_scales[j] = log(weightⱼ / √det(2π·Σⱼ)).

    Returns whether every Σⱼ was positive definite.
    """
    k, rows, d = covariances.shape
    factor, no_floor = np.empty((rows, d)), np.zeros(d)
    for j in range(k):
        if not (diagonal or _cholesky(covariances, j, no_floor, factor)):
            return False
        log_scales[j] = math.log(weights[j]) - 0.5 * d * math.log(2 * math.pi)
        for a in range(d):
            pivot = math.sqrt(covariances[j, 0, a]) if diagonal else factor[a, a]
            if not pivot > 0:
                return False
            log_scales[j] -= math.log(pivot)
            whiteners[j, 0 if diagonal else a, a] = 1 / pivot
            for b in range(0 if diagonal else a):
                inner = 0.0
                for c in range(b, a):
                    inner += factor[a, c] * whiteners[j, c, b]
                whiteners[j, a, b] = -inner / pivot
    return True


@helper
def _cholesky(covariances: Floats, j: int, floor: Floats, L: Floats) -> bool:
    """Solve L·Lᵀ = covariances[j] − diag(floor) for a lower triangle, if there is one."""
    for a in range(len(floor)):
        pivot = covariances[j, a, a] - floor[a]
        for b in range(a):
            rest = covariances[j, a, b]
            for c in range(b):
                rest -= L[a, c] * L[b, c]
            L[a, b] = rest / L[b, b]
            pivot -= L[a, b] * L[a, b]
        if not pivot > 0:
            return False
        L[a, a] = math.sqrt(pivot)
    return True
