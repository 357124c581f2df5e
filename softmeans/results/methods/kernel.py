"""Kernel k-means, for rings and other clusters that no straight border can part."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from algorithms import (
    KERNEL_ROW_LIMIT,
    KernelKMeansFit,
    KernelSpace,
    Progress,
    cluster_means,
    default_kernel_width,
    fit_kernel_kmeans,
    inertia,
    rank_by_size,
    soft_assign,
)
from softmeans.results.methods.interface import UNSETTLED, Clusterer, Fit, Method
from softmeans.tables import Prepared, TableError
from softmeans.tables.wording import counted

NO_CENTRES = (
    "Kernel k-means has no centres. Averages and silhouettes use straight-line distance, so they "
    "say little about a curved cluster."
)


@dataclass(frozen=True)
class NearestKernelMean:
    space: KernelSpace
    means: np.ndarray  # in that space
    variance: float
    holds_rows: ClassVar[bool] = True

    def memberships(self, rows: Prepared) -> np.ndarray:
        return soft_assign(self.space.coordinates(rows.X), self.means, self.variance)


def run_kernel_kmeans(X: np.ndarray, method: Method) -> KernelKMeansFit:
    """The k-means page plays this very run."""
    if len(X) > KERNEL_ROW_LIMIT:
        raise TableError(
            f"Kernel k-means compares every pair of rows, so it takes up to {KERNEL_ROW_LIMIT:,}. "
            f"This data has {len(X):,}. Choose another method, or smaller data."
        )
    width = method.width * default_kernel_width(X)
    return fit_kernel_kmeans(X, method.k, seed=method.seed, width=width)


def fit(prepared: Prepared, method: Method, _progress: Progress | None) -> Fit:
    X = prepared.X
    run = run_kernel_kmeans(X, method)
    labels = np.argsort(rank_by_size(run.labels, method.k))[run.labels]
    k = int(labels.max()) + 1  # a cluster that has lost all its rows has no mean

    space = KernelSpace.spanned_by(X, labels, run.width)
    placed = space.coordinates(X)
    means = cluster_means(placed, labels, k)
    model = NearestKernelMean(space, means, inertia(placed, means, labels) / placed.size)
    summary = f"{counted(k, 'cluster')} from kernel k-means, with K chosen by you."
    notes = (NO_CENTRES,) if run.converged else (NO_CENTRES, UNSETTLED)
    return Fit(model, labels, cluster_means(X, labels, k), summary, notes)


CLUSTERER = Clusterer(
    "Kernel k-means",
    f"Follows rings and crescents, in up to {KERNEL_ROW_LIMIT:,} rows.",
    fit,
    settings=("k", "width", "seed"),
)
