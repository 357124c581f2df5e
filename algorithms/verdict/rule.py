"""The rule: BIC proposes Gaussians, and those with no valley between them are one cluster."""

from dataclasses import KW_ONLY, dataclass

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from algorithms.engine.arrays import Floats, Ints, as_matrix, check_count
from algorithms.engine.parallel import Progress, reporting
from algorithms.engine.sampling import shuffled_order
from algorithms.kmeans.numbering import rank_by_size
from algorithms.mixture.covariance import COVARIANCE_MODELS, variance_floor
from algorithms.mixture.em import EM
from algorithms.mixture.fit import MixtureFit
from algorithms.mixture.gaussians import Gaussians, log_density
from algorithms.verdict.component_graph import ComponentGraph
from algorithms.verdict.firmness import firmness_of, structure_of
from algorithms.verdict.merged_mixture import MergedMixture, subset
from algorithms.verdict.merging import group_components
from algorithms.verdict.outliers import SMALLEST_CLUSTER, find_outliers
from algorithms.verdict.proposal import propose_components
from algorithms.verdict.rings import has_ring_or_crescent
from algorithms.verdict.rounding import spread_rounded, without_copies

SAMPLE_ROWS = 5000
FINAL_ITERATIONS = 3


@dataclass(frozen=True)
class Verdict:
    model: MergedMixture
    labels: Ints
    """For all rows, with the clusters numbered by size."""
    n_sampled: int
    """How many rows the number of clusters was chosen on."""
    _: KW_ONLY
    structure: str = "none"
    """One of "separate", "overlapping" and "none"."""
    firmness: str = "tentative"
    """One of "firm", "likely" and "tentative"."""
    runner_up: int | None = None
    capped: bool = False
    """Whether clusters were joined only to keep within `k_max`."""
    curved: bool = False
    """Whether a cluster is hollow or bent, like a ring."""

    @property
    def k(self) -> int:
        """1 means no clusters."""
        return self.model.k

    @property
    def explanation(self) -> str:
        """The fields above, in one sentence."""
        if self.curved:
            count = "no count of clusters" if self.k == 1 else f"its count of {self.k} clusters"
            trust = "is reliable" if self.k == 1 else "is tentative"
            return f"The data has curved or hollow shapes, so {count} {trust}."
        finding = f"The data has {self.k} {self.structure} clusters"
        if self.k == 1:
            finding = "There is no evidence of clusters in this data"
        firmness = "likely, not certain" if self.firmness == "likely" else self.firmness
        rival = "no clusters at all" if self.runner_up == 1 else f"{self.runner_up} clusters"
        ending = f": the runner-up is {rival}." if self.runner_up else "."
        return f"{finding}, and that verdict is {firmness}{ending}"


def reach_verdict(
    X: ArrayLike, k_max: int | None = None, seed: int = 0, progress: Progress | None = None
) -> Verdict:
    """Decide K on a sample, then label every row."""
    X = as_matrix(X)
    if k_max is not None:
        check_count(k_max, "k_max")
    with reporting(progress):
        return _decide(X, k_max, seed)


def _decide(X: Floats, k_max: int | None, seed: int) -> Verdict:
    n, d = X.shape
    order, rng = shuffled_order(X, seed), np.random.default_rng(seed)
    sample = X[order[:SAMPLE_ROWS]]
    columns = np.ptp(sample, axis=0) > 0
    if n < 2 * SMALLEST_CLUSTER or not columns.any():
        return Verdict(MergedMixture.single(d), np.zeros(n, np.int64), n_sampled=len(sample))

    rows = spread_rounded(without_copies(sample[:, columns]), rng)
    inliers = rows[~find_outliers(rows)]
    fit = propose_components(inliers, seed)
    graph = _graph_without_strays(inliers, fit)
    grouping = group_components(graph, k_max)

    components, cluster_of = graph.components, grouping.cluster_of
    if n > len(sample) and cluster_of.any():
        components = _refit(X[np.ix_(order, columns)], graph, fit.covariance, rng)
    model, labels = _number_by_size(MergedMixture(components, cluster_of, columns), X)
    firmness, runner_up = firmness_of(grouping, len(graph.X))
    capped = grouping.found > model.k == k_max
    curved = any(graph.is_hollow(cluster_of == j) for j in np.unique(cluster_of))
    if firmness != "firm" or model.k == 1:  # Touching blobs can enclose a space as well.
        curved = curved or has_ring_or_crescent(inliers)
    return Verdict(
        model,
        labels,
        n_sampled=len(sample),
        structure=structure_of(grouping) if model.k > 1 else "none",
        firmness="tentative" if curved else firmness,
        runner_up=runner_up if runner_up != model.k else None,
        capped=capped,
        curved=curved and not capped,
    )


def _graph_without_strays(X: Floats, fit: MixtureFit) -> ComponentGraph:
    """Leave out the components too small to be clusters, and their rows."""
    sizable = np.bincount(fit.labels, minlength=len(fit.weights)) >= SMALLEST_CLUSTER
    kept = sizable[fit.labels]
    return ComponentGraph(X[kept], (np.cumsum(sizable) - 1)[fit.labels[kept]], subset(fit, sizable))


def _refit(X: Floats, graph: ComponentGraph, covariance: str, rng: Generator) -> Gaussians:
    """Carry EM on with all the rows, except those far more outlying than any in the sample."""
    rows, model = spread_rounded(X, rng), graph.components
    lowest, typical = np.quantile(log_density(graph.X, model), [0, 0.5])
    rows = rows[log_density(rows, model) >= lowest - (typical - lowest)]
    return (
        EM(rows, COVARIANCE_MODELS[covariance], variance_floor(rows))
        .run(model, FINAL_ITERATIONS, 1e-4)
        .last
    )


def _number_by_size(model: MergedMixture, X: Floats) -> tuple[MergedMixture, Ints]:
    """Put the largest cluster first, and drop any that wins no row."""
    labels = model.labels(X)
    order = rank_by_size(labels, model.k)
    model = model.keeping(order[: np.count_nonzero(np.bincount(labels))])
    return model, model.labels(X)
