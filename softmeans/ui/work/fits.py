"""The fits that pages ask for, remembered and shown as they progress. All use every row."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

import algorithms
import softmeans
from algorithms import KChoice, KernelKMeansFit, KMeansFit, MixtureFit
from algorithms.engine.parallel import stage
from softmeans.charts.palette import Legend
from softmeans.charts.partitions import inherited_legend
from softmeans.charts.projections import discriminants
from softmeans.charts.view import View, make_view, rows_to_draw
from softmeans.results import Analysis, Method, merged, split
from softmeans.results.methods.interface import Centers
from softmeans.results.methods.kernel import run_kernel_kmeans
from softmeans.results.methods.kmeans import run_kmeans
from softmeans.results.methods.mixture import run_em
from softmeans.results.verdicts import verdict_on
from softmeans.tables import Prepared
from softmeans.ui.state.edits import Edit
from softmeans.ui.state.scene import MOST_K
from softmeans.ui.work.memory import remembered
from softmeans.ui.work.progress import busy


class Search(NamedTuple):
    """How Choose K is to look."""

    k_max: int | None  # None lets the range grow by itself
    reference: str


@dataclass(frozen=True)
class Start:
    k: int
    centers: Centers | None  # None asks for the best of many starts
    by_hand: bool = False

    def legend(self, prepared: Prepared, labels: np.ndarray) -> Legend:
        """Centres placed by hand keep the numbers that they had."""
        return Legend.plain(self.k) if self.by_hand else legend_for(prepared, self.k, labels)


@remembered(2)
def view_of(prepared: Prepared, pair: tuple[int, int] | None) -> View:
    return make_view(prepared, pair, _sample(prepared))


@remembered(1)
def separating_view(found: Analysis) -> View:
    prepared = found.prepared
    return make_view(prepared, discriminants(prepared, found.fit.labels), _sample(prepared))


@remembered(1)
def _sample(prepared: Prepared) -> np.ndarray:
    with busy("Choosing rows to draw…"):
        return rows_to_draw(prepared.X)


@remembered(1)
def most_k(prepared: Prepared) -> int:
    return algorithms.count_distinct_rows(prepared.X, MOST_K)


@remembered(4)
def best_kmeans(prepared: Prepared, k: int) -> KMeansFit:
    with busy("Searching for the best k-means fit…") as progress:
        return run_kmeans(prepared.X, Method("kmeans", k), progress)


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
        return run_kmeans(prepared.X, Method("kmeans", centers=centers), progress)


@remembered(2)
def em_from(prepared: Prepared, k: int, covariance: str, centers: Centers | None) -> MixtureFit:
    """With no centres, the best of many starts."""
    with busy("Running EM…") as progress:
        return run_em(prepared, Method("mixture", k, covariance, centers=centers), progress)


@remembered(2)
def kernel_kmeans(prepared: Prepared, k: int, width: float, seed: int) -> KernelKMeansFit:
    with busy("Running kernel k-means…"):
        return run_kernel_kmeans(prepared.X, Method("kernel", k, seed=seed, width=width))


@remembered(8)
def analysis(prepared: Prepared, method: Method) -> Analysis:
    with busy("Finding the clusters…") as progress:
        verdict_on(prepared, progress=stage(progress, 0, 0.6))  # for the headline
        return softmeans.analyse(prepared, method=method, progress=stage(progress, 0.6, 1))


@remembered(2)
def legend_of(found: Analysis, placed: Centers) -> Legend:
    """It keeps its own numbering, by size, and borrows the colours that other pages gave it."""
    prepared, k, labels = found.prepared, found.k, found.fit.labels
    by_hand = placed == found.method.centers
    elsewhere = lloyd_from(prepared, placed) if by_hand else best_kmeans(prepared, k)
    order = algorithms.match_clusters(labels[labels >= 0], elsewhere.labels[labels >= 0], k)
    return Legend(range(k), Legend.matched(order).hues)


@remembered(12)
def edited(found: Analysis, edits: tuple[Edit, ...], placed: Centers) -> tuple[Analysis, Legend]:
    """After merges and splits, through which the clusters keep their colours."""
    if not edits:
        return found, legend_of(found, placed)
    before, legend = edited(found, edits[:-1], placed)
    after = merged(before, *edits[-1]) if len(edits[-1]) == 2 else split(before, *edits[-1])
    own = before.fit.labels >= 0
    partition = after.fit.labels[own], after.fit.centers
    return after, inherited_legend(partition, before.fit.labels[own], legend)


def verdict_analysis(prepared: Prepared, search: Search) -> Analysis:
    return analysis(prepared, Method("verdict", k_max=search.k_max))


@remembered(2)
def k_choice(prepared: Prepared, search: Search) -> KChoice:
    verdict = verdict_analysis(prepared, search).verdict
    with busy("Trying each K…") as progress:
        return algorithms.beside_curves(
            verdict, prepared.X, search.k_max, reference=search.reference, progress=progress
        )
