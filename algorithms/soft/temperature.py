"""Responsibility as a softmax of squared distance, at the temperature T = 2σ²."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from algorithms.engine.arrays import Floats, as_matrix, as_points
from algorithms.engine.distances import squared_distances
from algorithms.engine.parallel import heartbeat
from algorithms.mixture.gaussians import as_weights


def soft_assign(
    X: ArrayLike, means: ArrayLike, variance: float, weights: ArrayLike | None = None
) -> Floats:
    """Responsibilities proportional to weight·exp(−distance² / 2σ²), exact for any σ² from 0 up.

    At 0 the nearest mean takes all, and tied means share in proportion to their weights.
    """
    X = as_matrix(X)
    means = as_points(means, X, "means")
    check_variance(variance)
    weights = as_weights(np.ones(len(means)) if weights is None else weights, len(means))
    return _softmax(squared_distances(means, X), variance, weights)


def soft_assign_along(X: Floats, path: Floats, variances: Floats) -> Iterator[Floats]:
    """At each variance, with the means that `path` has for it. Distances are measured anew only
    where those have moved.
    """
    weights = as_weights(np.ones(path.shape[1]), path.shape[1])
    for i, variance in enumerate(variances):
        heartbeat()
        if i == 0 or not np.array_equal(path[i], path[i - 1]):
            distances = squared_distances(path[i], X)
        yield _softmax(distances, variance, weights)


def _softmax(distances: Floats, variance: float, weights: Floats) -> Floats:
    # Only the excess over the least distance counts. Taking it first keeps a tie at exactly 0,
    # however small the variance that it is then divided by.
    excess = distances - distances[weights > 0].min(axis=0)
    with np.errstate(divide="ignore", over="ignore", under="ignore"):
        penalty = np.divide(excess / 2, abs(variance), out=np.zeros_like(excess), where=excess > 0)
        shares = weights[:, None] * np.exp(-penalty)
    return np.ascontiguousarray((shares / shares.sum(axis=0)).T)


def uncertainty(responsibilities: ArrayLike) -> Floats:
    """Each row's entropy over log k: 0 when one component has it all, 1 when all share alike."""
    shares = as_matrix(responsibilities, "responsibilities")
    n, k = shares.shape
    if k == 1:
        return np.zeros(n)
    entropy = -np.einsum("ij,ij->i", shares, np.log(np.where(shares > 0, shares, 1)))
    return np.clip(entropy / np.log(k), 0, 1) + 0.0


def critical_variance(X: ArrayLike) -> float:
    """The σ² below which soft k-means first splits: the data's variance along its longest axis."""
    X = as_matrix(X)
    centered = X - X.mean(axis=0)
    return float(np.linalg.eigvalsh(centered.T @ centered / len(X))[-1])


def check_variance(variance: float) -> None:
    if not variance >= 0:
        raise ValueError(f"The variance must be 0 or more, not {variance}.")
