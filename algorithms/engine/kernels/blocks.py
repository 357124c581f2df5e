"""The E-step for columns that are independent within a component, and so can simply skip a gap.

Shares and log densities are laid out as (k, tiles, 16).
"""

import math

import numpy as np

from algorithms.engine.arrays import Floats, Ints
from algorithms.engine.compiling import kernel
from algorithms.engine.kernels.lanes import as_lanes, fill, maximum, multiply_add, total, where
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
    codes, found = as_lanes(tiles), as_lanes(out)
    for t in range(len(codes)):
        for j in range(len(log_shares)):
            joint, place = found[j, t], 0
            for c in range(len(levels)):
                own = fill(0.0)
                for level in range(levels[c]):
                    own = where(codes[t, c] != level, own, log_shares[j, place + level])
                joint, place = joint + own, place + levels[c]
            found[j, t] = joint


@kernel
def count_levels(tiles: Floats, levels: Ints, weights: Floats, counts: Floats) -> None:
    codes, shares, place = as_lanes(tiles), as_lanes(weights), 0
    for c in range(len(levels)):
        for level in range(levels[c]):
            for j in range(len(counts)):
                count = fill(0.0)
                for t in range(len(codes)):
                    count += where(codes[t, c] != level, 0.0, shares[j, t])
                counts[j, place + level] += total(count)
        place += levels[c]


@kernel
def normalize(joint: Floats, log_noise: Floats, peaks: Floats, masses: Floats) -> None:
    """Log densities become responsibilities. A row's own log density is peak + log(mass)."""
    shares, noise = as_lanes(joint), as_lanes(log_noise)
    for t in range(len(noise)):
        peak = noise[t]
        for j in range(len(shares)):
            peak = maximum(peak, shares[j, t])
        mass = exp(maximum(noise[t] - peak, fill(-700.0)))
        for j in range(len(shares)):
            shares[j, t] = exp(shares[j, t] - peak)
            mass += shares[j, t]
        scale = 1.0 / mass
        for j in range(len(shares)):
            shares[j, t] *= scale
        as_lanes(peaks)[t], as_lanes(masses)[t] = peak, mass
