"""The rule: BIC proposes Gaussians, and those with no valley between them are one cluster."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from algorithms.arrays import Floats, Ints
from algorithms.choosing.firmness import firmness_of, structure_of
from algorithms.choosing.hollows import has_hollow_chain
from algorithms.choosing.landscape import Landscape
from algorithms.choosing.merging import group_components
from algorithms.choosing.partition import Partition, subset
from algorithms.choosing.proposal import propose_components
from algorithms.choosing.rounding import spread_rounded, without_copies
from algorithms.choosing.sampling import shuffled_order
from algorithms.choosing.wild_rows import SMALLEST_CLUSTER, find_wild_rows
from algorithms.covariance import SHAPES, variance_floor
from algorithms.em import EM
from algorithms.gaussians import Gaussians, log_density
from algorithms.mixture import MixtureFit
from algorithms.numbering import rank_by_size

SAMPLE_ROWS = 5000
FINAL_ITERATIONS = 3


@dataclass(frozen=True)
class Verdict:
    partition: Partition
    labels: Ints
    n_sampled: int
    structure: str = "none"
    firmness: str = "tentative"
    runner_up: int | None = None
    capped: bool = False
    """Whether clusters were joined only to keep within `k_max`."""
    curved: bool = False
    """Whether a cluster is hollow or bent, like a ring."""

    @property
    def k(self) -> int:
        return self.partition.k


def reach_verdict(X: Floats, k_max: int | None = None, seed: int = 0) -> Verdict:
    """Decide K on a sample, then label every row."""
    n, d = X.shape
    order, rng = shuffled_order(X, seed), np.random.default_rng(seed)
    sample = X[order[:SAMPLE_ROWS]]
    columns = np.ptp(sample, axis=0) > 0
    if n < 2 * SMALLEST_CLUSTER or not columns.any():
        return Verdict(Partition.single(d), np.zeros(n, np.int64), n_sampled=len(sample))

    rows = spread_rounded(without_copies(sample[:, columns]), rng)
    tame = rows[~find_wild_rows(rows)]
    fit = propose_components(tame, seed)
    land = _landscape_without_strays(tame, fit)
    grouping = group_components(land, k_max)

    components, cluster_of = land.components, grouping.cluster_of
    if n > len(sample) and cluster_of.any():
        components = _refit(X[np.ix_(order, columns)], land, fit.covariance, rng)
    partition, labels = _number_by_size(Partition(components, cluster_of, columns), X)
    firmness, runner_up = firmness_of(grouping, len(land.X))
    capped = grouping.found > partition.k == k_max
    curved = any(land.is_hollow(cluster_of == j) for j in np.unique(cluster_of))
    if firmness != "firm" or partition.k == 1:  # Touching blobs can enclose a space as well.
        curved = curved or has_hollow_chain(tame)
    return Verdict(
        partition,
        labels,
        n_sampled=len(sample),
        structure=structure_of(grouping) if partition.k > 1 else "none",
        firmness="tentative" if curved else firmness,
        runner_up=runner_up if runner_up != partition.k else None,
        capped=capped,
        curved=curved and not capped,
    )


def _landscape_without_strays(X: Floats, fit: MixtureFit) -> Landscape:
    """Leave out the components too small to be clusters, and their rows."""
    sizable = np.bincount(fit.labels, minlength=len(fit.weights)) >= SMALLEST_CLUSTER
    kept = sizable[fit.labels]
    return Landscape(X[kept], (np.cumsum(sizable) - 1)[fit.labels[kept]], subset(fit, sizable))


def _refit(X: Floats, land: Landscape, shape: str, rng: Generator) -> Gaussians:
    """Carry EM on with all the rows, except those far wilder than any in the sample."""
    rows, model = spread_rounded(X, rng), land.components
    lowest, typical = np.quantile(log_density(land.X, model), [0, 0.5])
    rows = rows[log_density(rows, model) >= lowest - (typical - lowest)]
    return EM(rows, SHAPES[shape], variance_floor(rows)).run(model, FINAL_ITERATIONS, 1e-4).last


def _number_by_size(partition: Partition, X: Floats) -> tuple[Partition, Ints]:
    """Put the largest cluster first, and drop any that wins no row."""
    labels = partition.labels(X)
    order = rank_by_size(labels, partition.k)
    partition = partition.keeping(order[: np.count_nonzero(np.bincount(labels))])
    return partition, partition.labels(X)
