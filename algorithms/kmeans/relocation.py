"""Escapes from the local minima of Lloyd's algorithm.

It can end with two centres in one cluster and one across two. Breathing (Fritzke, 2020) mends
that: add centres where the error is greatest, let all of them settle, and take away as many
where they are least missed. In a small table it also sticks on single rows, because it ignores
a row's pull on its own centre. Hartigan's transfers mend that.
"""

import numpy as np
from numpy.random import Generator

from algorithms.engine.arrays import Floats
from algorithms.engine.distances import own_distances, squared_distances, two_nearest
from algorithms.engine.rows import WeightedRows, transfer_rows
from algorithms.kmeans.descent import Descent, best_of, descend

FEW_ROWS = 400  # With more, one row barely moves a mean.
SETTLING_ITERATIONS = 10  # Enough to tell which centres are spare.


def relocated(
    sample: WeightedRows, descents: list[Descent], max_iter: int, rng: Generator
) -> Descent:
    """The best of the descents, after both kinds of escape."""
    best = breathe(sample, best_of(descents), max_iter, rng)
    if len(sample.X) > FEW_ROWS:
        return best
    return best_of([best, *(transfer(sample, each, max_iter) for each in [best, *descents])])


def transfer(sample: WeightedRows, fit: Descent, max_iter: int) -> Descent:
    """Move single rows while that lowers J, then let Lloyd's algorithm confirm the result."""
    centers, labels = fit.centers.copy(), fit.labels.copy()
    sizes = np.bincount(labels, minlength=len(centers))
    passes = 0
    while passes < max_iter and transfer_rows(sample.X, centers, labels, sizes):
        passes += 1
    return descend(sample, centers, max_iter) if passes else fit


def breathe(
    sample: WeightedRows, best: Descent, max_iter: int, rng: Generator, depth: int = 5
) -> Descent:
    """Take breaths while they lower J, each failure making the next one shallower."""
    depth = min(depth, len(best.centers))
    current = best
    while depth > 0 and best.inertia > 0:
        crowded = descend(sample, _add_centers(sample, current, depth, rng), SETTLING_ITERATIONS)
        current = descend(sample, _remove_centers(sample, crowded.centers, depth), max_iter)
        if current.inertia > best.inertia * (1 - 1e-4):
            depth -= 1
        if current.beats(best):
            best = current
    return best


def _add_centers(sample: WeightedRows, fit: Descent, count: int, rng: Generator) -> Floats:
    """Give each of the clusters with most error a second centre, a short way towards a row."""
    errors = sample.weigh(own_distances(sample.X, fit.centers, fit.labels))
    worst = np.argsort(-np.bincount(fit.labels, errors, len(fit.centers)), kind="stable")[:count]
    added = fit.centers[worst]
    for center, cluster, draw in zip(added, worst, rng.random(count), strict=True):
        running = np.cumsum(errors * (fit.labels == cluster))
        center += 0.1 * (sample.X[running.searchsorted(draw * running[-1])] - center)
    return np.vstack([fit.centers, added])


def _remove_centers(sample: WeightedRows, centers: Floats, count: int) -> Floats:
    """Drop the centres whose loss raises J least, but never one that a dropped one relied on."""
    labels, least, second = two_nearest(sample.X, centers)
    utility = np.bincount(labels, sample.weigh(second - least), len(centers))
    apart = squared_distances(centers, centers)
    np.fill_diagonal(apart, np.inf)
    for _ in range(count):
        spare = np.nanargmin(utility)
        utility[apart[spare].argmin()] = np.finfo(float).max
        utility[spare], apart[:, spare] = np.nan, np.inf
    return centers[~np.isnan(utility)]
