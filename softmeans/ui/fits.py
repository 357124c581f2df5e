"""The fits that pages ask for, remembered and shown as they progress. All use every row."""

from typing import Any, NamedTuple

import numpy as np

import algorithms
from algorithms import KChoice, KernelKMeansFit, KMeansFit, MixtureFit
from softmeans.charts.palette import Legend
from softmeans.charts.view import View, make_view, sample_rows
from softmeans.results import Clustering, Method, cluster
from softmeans.tables import Prepared
from softmeans.tables.wording import counted
from softmeans.ui.memory import remembered
from softmeans.ui.progress import busy
from softmeans.ui.scene import MOST_K

Centers = tuple[tuple[float, ...], ...]

WATCHED_TOL = 1e-7  # a row: below this gain, no round of EM moves anything that can be seen


class Search(NamedTuple):
    """How `choose_k` is to look."""

    k_max: int  # 0 lets the range grow by itself
    reference: str


@remembered(2)
def view_of(prepared: Prepared, pair: tuple[int, int] | None) -> View:
    return make_view(prepared, pair, _sample(prepared))


@remembered(1)
def _sample(prepared: Prepared) -> np.ndarray:
    with busy("Choosing rows to draw…"):
        return sample_rows(prepared.X)


@remembered(1)
def most_k(prepared: Prepared) -> int:
    return algorithms.count_distinct_rows(prepared.X, MOST_K)


@remembered(4)
def best_kmeans(prepared: Prepared, k: int) -> KMeansFit:
    with busy("Searching for the best k-means fit…") as progress:
        return algorithms.fit_kmeans(prepared.X, k, progress=progress)


def legend_for(prepared: Prepared, k: int, labels: np.ndarray) -> Legend:
    """Each cluster looks like its match in the best k-means fit, so colours hold across pages."""
    return Legend.matched(algorithms.match_clusters(labels, best_kmeans(prepared, k).labels, k))


@remembered(16)
def seeded_centers(prepared: Prepared, k: int, start: str, seed: int) -> Centers:
    with busy("Placing the centres…"):
        return tuple(map(tuple, algorithms.initial_centers(prepared.X, k, start, seed).tolist()))


@remembered(9)
def lloyd_from(prepared: Prepared, centers: Centers) -> KMeansFit:
    with busy("Running k-means…") as progress:
        return algorithms.fit_kmeans(prepared.X, len(centers), np.array(centers), progress=progress)


@remembered(2)
def em_from(prepared: Prepared, k: int, covariance: str, centers: Centers | None) -> MixtureFit:
    """With no centres, the best of many starts."""
    start: dict[str, Any] = (
        {} if centers is None else {"init": np.array(centers), "tol": WATCHED_TOL}
    )
    with busy("Running EM…") as progress:
        return algorithms.fit_mixture(prepared.X, k, covariance, progress=progress, **start)


@remembered(2)
def kernel_kmeans(prepared: Prepared, k: int, stretch: float, seed: int) -> KernelKMeansFit:
    with busy("Running kernel k-means…"):
        width = stretch * algorithms.default_kernel_width(prepared.X)
        return algorithms.fit_kernel_kmeans(prepared.X, k, seed=seed, width=width)


@remembered(2)
def verdict(prepared: Prepared, search: Search) -> KChoice:
    with busy("Trying each K…") as progress:
        return algorithms.choose_k(
            prepared.X, search.k_max or None, reference=search.reference, progress=progress
        )


@remembered(1)
def clustering(
    prepared: Prepared, method: Method, reference: str
) -> tuple[Clustering, Legend, str]:
    """A finished clustering, how it looks, and a sentence on where it came from."""
    search = Search(method.k_max or 0, reference)
    choice = verdict(prepared, search) if method.name == "verdict" else None
    with busy("Labelling every row…") as progress:
        found = cluster(prepared, method, progress, choice)
    source = "k-means" if method.name == "kmeans" else f"a Gaussian mixture ({method.covariance})"
    chosen = f"{counted(found.k, 'cluster')} from {source}, with K chosen by you."
    summary = " ".join([choice.explanation, *choice.caveats]) if choice else chosen
    # It keeps its own numbering, by size, and borrows only the colours.
    hues = legend_for(prepared, found.k, found.labels).hues
    return found, Legend(range(found.k), hues), summary
