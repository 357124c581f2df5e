"""Kernel k-means: Lloyd's algorithm in a space known only by the distances between its rows.

With their squares in a matrix D, the squared distance from row i to the mean of cluster C is
mean(D[i, C]) − ½·mean(D[C, C]), so no centre is ever formed. A kernel g supplies the distances:
D[i, j] = g(i, i) + g(j, j) − 2·g(i, j).
"""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from algorithms.engine.arrays import (
    Floats,
    Ints,
    as_labels,
    as_matrix,
    as_points,
    check_choice,
    check_count,
    check_enough_rows,
)
from algorithms.engine.distances import squared_distances, two_nearest
from algorithms.kmeans.lloyd import lloyd
from algorithms.kmeans.search import fit_kmeans
from algorithms.kmeans.seeding import SEEDINGS, initial_centers
from algorithms.kmeans.spectral import spectral_labels

KERNELS = ("rbf", "linear")
KERNEL_ROW_LIMIT = 3000
"""D has n² entries: 72 MB at this limit."""
NEAR_SHARE = 0.04


@dataclass(frozen=True)
class KernelStep:
    """The labels after one assignment, and their inertia in the kernel's space."""

    labels: Ints
    inertia: float
    switched: int


@dataclass(frozen=True)
class KernelKMeansFit:
    labels: Ints
    inertia: float
    width: float
    converged: bool
    steps: tuple[KernelStep, ...]


def fit_kernel_kmeans(
    X: ArrayLike,
    k: int,
    kernel: str = "rbf",
    seed: int = 0,
    width: float | None = None,
    init: str | ArrayLike | None = None,
    max_iter: int = 300,
) -> KernelKMeansFit:
    """Cluster by the similarity exp(−distance² / 2·width²) ("rbf") or x·y ("linear").

    `init` is "spectral", a k-means seeding, a (k, d) array of centres or n labels. By default
    "rbf" starts from the spectral partition, and "linear" from the k-means fit.
    """
    X = as_matrix(X)
    check_count(k, "K")
    check_count(max_iter, "max_iter")
    check_choice(kernel, KERNELS, "kernel")
    check_enough_rows(X, k)
    if len(X) > KERNEL_ROW_LIMIT:
        raise ValueError(f"Kernel k-means takes at most {KERNEL_ROW_LIMIT:,} rows, not {len(X):,}.")
    width = default_kernel_width(X) if width is None else width
    if not 0 < width < np.inf:
        raise ValueError(f"The width must be a positive number, not {width}.")

    if init is None:
        init = "spectral" if kernel == "rbf" else fit_kmeans(X, k, seed=seed).labels
    labels = _first_labels(X, k, init, seed)
    D = squared_distances(X, X)
    run = _KernelHalfSteps(-2 * np.expm1(D / (-2 * width**2)) if kernel == "rbf" else D, labels, k)
    run.update()  # It starts from labels, not from centres.
    if converged := lloyd(run, max_iter, tol=-np.inf):
        run.steps.append(replace(run.steps[-1], switched=0))
    return KernelKMeansFit(run.labels, run.steps[-1].inertia, width, converged, tuple(run.steps))


class _KernelHalfSteps:
    to_means: Floats  # (n, k)
    to_own: Floats  # (n,)

    def __init__(self, D: Floats, labels: Ints, k: int) -> None:
        self.D, self.labels, self.k, self.switched = D, labels, k, len(labels)
        self.steps: list[KernelStep] = []

    def assign(self) -> int:
        nearer = self.to_means.min(axis=1) < self.to_own - 1e-12 * np.abs(self.to_own)
        self.labels = np.where(nearer, self.to_means.argmin(axis=1), self.labels)
        self.switched = int(nearer.sum())
        return self.switched

    def update(self) -> float:
        self.to_means = _distances_to_means(self.D, self.labels, self.k)
        self.to_own = self.to_means[np.arange(len(self.labels)), self.labels]
        before = self.steps[-1].inertia if self.steps else np.inf
        self.steps.append(KernelStep(self.labels, float(self.to_own.sum()), self.switched))
        return before - self.steps[-1].inertia


def default_kernel_width(X: ArrayLike) -> float:
    """The radius within which three rows in four find a small share of the others.

    It follows the sparser parts of the data: a width fitted to a dense cluster would leave that
    cluster's own fringe resembling nothing.
    """
    points = np.unique(as_matrix(X), axis=0)
    if len(points) == 1:
        return 1.0
    points = points[np.random.default_rng(0).permutation(len(points))[:600]]
    reach = np.quantile(squared_distances(points, points), NEAR_SHARE, axis=1, method="higher")
    return float(np.sqrt(np.quantile(reach, 0.75)))


def _first_labels(X: Floats, k: int, init: str | ArrayLike, seed: int) -> Ints:
    if isinstance(init, str):
        check_choice(init, ("spectral", *SEEDINGS), "init")
        if init == "spectral":
            return spectral_labels(X, k, seed)
        init = initial_centers(X, k, init, seed)
    if np.ndim(init) == 1:
        return as_labels(init, len(X), k, "init").copy()
    return two_nearest(X, as_points(init, X, "init", k)).labels


def _distances_to_means(apart: Floats, labels: Ints, k: int) -> Floats:
    """Squared distances from rows to cluster means, given those between rows. Empty: infinite."""
    sizes = np.bincount(labels, minlength=k)
    members = np.eye(k)[labels] / np.maximum(sizes, 1)
    to_members = apart @ members
    within = (members * to_members).sum(axis=0)
    return np.where(sizes > 0, to_members - within / 2, np.inf)
