"""One record for a finished clustering, whichever method made it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Literal, NamedTuple

import numpy as np

from algorithms import (
    KChoice,
    Progress,
    choose_k,
    cluster_means,
    fit_kmeans,
    fit_mixture,
    responsibilities,
    silhouette,
    soft_assign,
)
from algorithms.parallel import stage
from algorithms.sampled_silhouette import sampled_silhouette
from softmeans.tables import Prepared
from softmeans.tables.wording import listed

EXACT_SILHOUETTE_ROWS = 30_000
LEAST_SAMPLE = 100  # rows of each cluster, however large the table
TYPICAL = (
    "A typical value is an average on the log scale, which is nearer the median than the mean."
)
UNSETTLED = "The fit was still moving when it reached its limit of steps."


@dataclass(frozen=True)
class Method:
    name: Literal["kmeans", "mixture", "verdict"]
    k: int  # the verdict finds its own
    covariance: str = "full"
    seed: int = 0
    k_max: int | None = None


@dataclass(frozen=True, eq=False)
class Clustering:
    prepared: Prepared
    method: Method
    labels: np.ndarray  # (n,), from 0, the largest cluster first
    memberships: np.ndarray  # (n, k)
    centers: np.ndarray  # (k, d), in the space of X
    silhouette: np.ndarray  # (n,), NaN when there is one cluster
    notes: tuple[str, ...]
    memberships_of: Callable[[np.ndarray], np.ndarray]  # for any rows in the space of X

    @property
    def k(self) -> int:
        return len(self.centers)

    @property
    def sizes(self) -> np.ndarray:
        return np.bincount(self.labels, minlength=self.k)


class _Fit(NamedTuple):
    labels: np.ndarray
    centers: np.ndarray
    memberships_of: Callable[[np.ndarray], np.ndarray]
    notes: tuple[str, ...] = ()


def cluster(
    prepared: Prepared,
    method: Method,
    progress: Progress | None = None,
    choice: KChoice | None = None,
) -> Clustering:
    """`choice` is a `choose_k` result for the same X, which spares the verdict a second search."""
    X = prepared.X
    report = progress or (lambda fraction: None)
    fitting, scoring = stage(report, 0, 0.7), stage(report, 0.7, 1)
    match method.name:
        case "kmeans":
            fit = _kmeans(prepared, method, fitting)
        case "mixture":
            fit = _mixture(X, method, fitting)
        case "verdict":
            choice = choice or choose_k(X, method.k_max, seed=method.seed, progress=fitting)
            fit = _verdict(X, choice)
        case unknown:
            raise ValueError(f"There is no method called {unknown!r}.")
    memberships = _siding_with(fit.labels, fit.memberships_of(X))
    scores, notes = _silhouette(X, fit.labels, method.seed, scoring)
    notes = (*fit.notes, *notes, *([TYPICAL] if prepared.logged.any() else []))
    return Clustering(
        prepared, method, fit.labels, memberships, fit.centers, scores, notes, fit.memberships_of
    )


def _kmeans(prepared: Prepared, method: Method, progress: Progress) -> _Fit:
    fit = fit_kmeans(prepared.X, method.k, seed=method.seed, progress=progress)
    varying = max(1, sum(not scale.constant for scale in prepared.scales))
    pooled_variance = fit.inertia / (len(prepared.X) * varying)
    memberships_of = partial(soft_assign, means=fit.centers, variance=pooled_variance)
    return _Fit(fit.labels, fit.centers, memberships_of, () if fit.converged else (UNSETTLED,))


def _mixture(X: np.ndarray, method: Method, progress: Progress) -> _Fit:
    fit = fit_mixture(X, method.k, method.covariance, seed=method.seed, progress=progress)
    notes = [] if fit.converged else [UNSETTLED]
    if fit.collapsed.any():
        notes.append(
            f"Too few distinct rows are left in cluster {listed(np.flatnonzero(fit.collapsed) + 1)}"
            ", so memberships look surer than they are. Try a smaller K or a simpler shape."
        )
    return _Fit(fit.labels, fit.means, partial(responsibilities, model=fit), tuple(notes))


def _verdict(X: np.ndarray, choice: KChoice) -> _Fit:
    return _Fit(choice.labels, cluster_means(X, choice.labels, choice.k), choice.memberships)


def _siding_with(labels: np.ndarray, memberships: np.ndarray) -> np.ndarray:
    """Break exact ties in favour of each row's label, by the least amount that a float can."""
    rows = np.flatnonzero(memberships.argmax(axis=1) != labels)
    memberships[rows, labels[rows]] = np.nextafter(memberships[rows, labels[rows]], 1)
    return memberships


def _silhouette(
    X: np.ndarray, labels: np.ndarray, seed: int, progress: Progress
) -> tuple[np.ndarray, tuple[str, ...]]:
    n, occupied = len(X), int(np.count_nonzero(np.bincount(labels)))
    if occupied == 1:
        return np.full(n, np.nan), ("With one cluster there is no silhouette.",)
    if n <= EXACT_SILHOUETTE_ROWS:
        return silhouette(X, labels, progress), ()
    # As many distances in all as the largest exact silhouette takes.
    sample = max(LEAST_SAMPLE, EXACT_SILHOUETTE_ROWS**2 // (n * occupied))
    note = (
        f"Beyond {EXACT_SILHOUETTE_ROWS:,} rows the silhouette is an estimate: every row is "
        f"measured against a fixed random sample of up to {sample:,} rows of each cluster."
    )
    return sampled_silhouette(X, labels, sample, seed, progress), (note,)
