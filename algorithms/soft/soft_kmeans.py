"""Soft k-means: EM on the means alone, at a fixed variance and with equal weights."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np
from numpy.typing import ArrayLike

from algorithms.engine.arrays import (
    Floats,
    Ints,
    as_matrix,
    as_points,
    check_count,
    column_variances,
)
from algorithms.engine.moments import MomentRows, Whitened
from algorithms.kmeans.search import fit_kmeans
from algorithms.soft.temperature import check_variance, soft_assign


@dataclass(frozen=True)
class SoftStep:
    means: Floats
    free_energy: float
    """−2σ² Σ log mean exp(−distance² / 2σ²). It never rises, and it tends to J as σ² → 0."""


@dataclass(frozen=True)
class SoftKMeansFit:
    means: Floats
    responsibilities: Floats
    labels: Ints
    converged: bool
    steps: tuple[SoftStep, ...]


def fit_soft_kmeans(
    X: ArrayLike,
    k: int,
    variance: float,
    init: str | ArrayLike = "k-means++",
    seed: int = 0,
    max_iter: int = 2000,
    tol: float = 1e-9,
) -> SoftKMeansFit:
    """Iterate until no mean moves by more than `tol` times the data's spread.

    A named `init` starts from the k-means fit of that name. Given means that coincide get a
    seeded nudge, without which they could never part.
    """
    X = as_matrix(X)
    check_count(k, "K")
    check_count(max_iter, "max_iter")
    check_variance(variance)
    problem = SoftKMeans(X)
    if isinstance(init, str):
        means = fit_kmeans(X, k, init, seed=seed).centers
    else:
        means = _nudged(as_points(init, X, "init", k), 1e-3 * problem.spread, seed)

    steps: list[SoftStep] = []
    for step, move in islice(problem.iterate(means, variance), max_iter + 1):
        steps.append(step)
        if converged := move <= tol:
            break
    shares = soft_assign(X, step.means, variance)
    return SoftKMeansFit(step.means, shares, shares.argmax(axis=1), converged, tuple(steps))


class SoftKMeans:
    """Soft k-means on one table."""

    def __init__(self, X: Floats) -> None:
        self.n, self.rows = len(X), MomentRows(X)
        self.spread = float(np.sqrt(column_variances(X).sum()))

    def iterate(self, means: Floats, variance: float) -> Iterator[tuple[SoftStep, float]]:
        """Yield each step, and how far the next will move a mean, as a fraction of the spread."""
        k, d = means.shape
        # Beyond these bounds no responsibility changes, and within them nothing overflows.
        sd = min(max(variance**0.5, 1e-60 * self.spread), 1e60 * self.spread)
        whiteners = np.full((k, 1, d), 1 / sd)
        while True:
            model = Whitened(means, whiteners, np.zeros(k), diagonal=True)
            moments, log_sum = self.rows.expected(model)
            free_energy = -2 * sd * sd * (log_sum - self.n * np.log(k))
            move = float(np.abs(moments.means - means).max() / self.spread)
            yield SoftStep(means, free_energy), move
            means = moments.means


def _nudged(means: Floats, size: float, seed: int) -> Floats:
    _, group, counts = np.unique(means, axis=0, return_inverse=True, return_counts=True)
    nudges = np.random.default_rng(seed).normal(0, size, means.shape)
    return means + nudges * (counts[group] > 1)[:, None]
