"""The E-step for columns that are independent within a component, and so can simply skip a gap.

Shares and log densities are laid out as (k, tiles, 16).
"""

import math

import numpy as np

from algorithms.engine.arrays import Floats, Ints
from algorithms.engine.compiling import helper, kernel
from algorithms.engine.kernels.lanes import (
    WIDTH,
    as_lanes,
    fill,
    lane_numbers,
    maximum,
    multiply_add,
    total,
    where,
)
from algorithms.engine.kernels.tiles import exp


@kernel
def log_densities(
    tiles: Floats, means: Floats, whiteners: Floats, log_scales: Floats, out: Floats
) -> None:
    """Of diagonal Gaussians. A gap takes its column's part of the scale back out."""
    rows, found, (k, d) = as_lanes(tiles), as_lanes(out), means.shape
    unscaling = np.empty(d)
    for j in range(k):
        for a in range(d):
            unscaling[a] = math.log(whiteners[j, 0, a] ** 2 / (2 * math.pi))
        for t in range(len(rows)):
            distance = fill(0.0)
            for a in range(d):
                white = (rows[t, a] - means[j, a]) * whiteners[j, 0, a]
                distance += where(white != white, unscaling[a], white * white)
            found[j, t] = multiply_add(distance, -0.5, log_scales[j])


@kernel
def add_moments(
    tiles: Floats, weights: Floats, means: Floats, whiteners: Floats, moments: Floats
) -> None:
    """In the layout of `em_steps`. A gap counts with its component's own mean and variance."""
    rows, shares, (k, d) = as_lanes(tiles), as_lanes(weights), means.shape
    for j in range(k):
        size = fill(0.0)
        for t in range(len(rows)):
            size += shares[j, t]
        moments[j, 1, d] += total(size)
        for a in range(d):
            pull, square, variance = fill(0.0), fill(0.0), 1 / whiteners[j, 0, a] ** 2
            for t in range(len(rows)):
                offset = rows[t, a] - means[j, a]
                gap = offset != offset
                pull = multiply_add(shares[j, t], where(gap, 0.0, offset), pull)
                square = multiply_add(shares[j, t], where(gap, variance, offset * offset), square)
            moments[j, 1, a] += total(pull)
            moments[j, 0, a] += total(square)


@kernel
def add_log_shares(tiles: Floats, levels: Ints, log_shares: Floats, out: Floats) -> None:
    """The tiles hold each category's level, or a number that is none for a gap."""
    codes, found, k = as_lanes(tiles), as_lanes(out), len(log_shares)
    for t in range(np.uint64(len(codes))):
        for j in range(0, k, 3):  # Three components share each comparison.
            j0, j1, j2 = _three_from(j, k)
            a, b, c, place = found[j0, t], found[j1, t], found[j2, t], np.uint64(0)
            for column in range(np.uint64(len(levels))):
                code, level = codes[t, column], 0.0
                for _ in range(levels[column]):
                    has = where(code != level, 0.0, fill(1.0))
                    a = multiply_add(has, log_shares[j0, place], a)
                    b = multiply_add(has, log_shares[j1, place], b)
                    c = multiply_add(has, log_shares[j2, place], c)
                    place, level = place + np.uint64(1), level + 1
            found[j0, t], found[j1, t], found[j2, t] = a, b, c


@kernel
def count_levels(tiles: Floats, levels: Ints, weights: Floats, counts: Floats) -> None:
    codes, shares, k, place = as_lanes(tiles), as_lanes(weights), len(counts), 0
    for column in range(np.uint64(len(levels))):
        for level in range(levels[column]):
            for j in range(0, k, 3):
                j0, j1, j2 = _three_from(j, k)
                a = b = c = fill(0.0)
                for t in range(np.uint64(len(codes))):
                    has = where(codes[t, column] != level, 0.0, fill(1.0))
                    a, b = multiply_add(has, shares[j0, t], a), multiply_add(has, shares[j1, t], b)
                    c = multiply_add(has, shares[j2, t], c)
                counts[j0, place], counts[j1, place] = total(a), total(b)
                counts[j2, place] = total(c)
            place += 1


@helper
def _three_from(j: int, k: int) -> tuple[np.uint64, np.uint64, np.uint64]:
    return np.uint64(j), np.uint64(min(j + 1, k - 1)), np.uint64(min(j + 2, k - 1))


@kernel
def normalize(joint: Floats, log_noise: Floats, n: int) -> float:
    """The first n rows' log densities become responsibilities. Returns their log-likelihood."""
    shares, noise, products = as_lanes(joint), as_lanes(log_noise), np.ones((1, WIDTH))
    peaks, logs = fill(0.0), 0.0
    for t in range(len(noise)):
        peak = noise[t]
        for j in range(len(shares)):
            peak = maximum(peak, shares[j, t])
        mass = exp(maximum(noise[t] - peak, fill(-700.0)))
        for j in range(len(shares)):
            shares[j, t] = exp(shares[j, t] - peak)
            mass += shares[j, t]
        real = lane_numbers() < n - t * WIDTH
        scale = where(real, 1.0 / mass, 0.0)
        for j in range(len(shares)):
            shares[j, t] *= scale
        peaks += where(real, peak, 0.0)
        as_lanes(products)[0] *= where(real, mass, 1.0)
        if t % 64 == 63 or t == len(noise) - 1:  # One logarithm serves many tiles.
            logs += np.log(products).sum()
            products.fill(1.0)
    return total(peaks) + logs
