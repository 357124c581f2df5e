"""The rule: BIC proposes Gaussians, and those with no valley between them are one cluster."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from algorithms.arrays import Floats, Ints
from algorithms.choosing.merging import Grouping, group_components
from algorithms.choosing.partition import Partition, subset
from algorithms.choosing.proposal import propose_components
from algorithms.choosing.rounding import spread_rounded
from algorithms.choosing.sampling import shuffled_order
from algorithms.choosing.wild_rows import SMALLEST_CLUSTER, find_wild_rows
from algorithms.covariance import SHAPES, variance_floor
from algorithms.em import EM
from algorithms.gaussians import Gaussians, log_density
from algorithms.numbering import rank_by_size

SAMPLE_ROWS = 5000
FINAL_ITERATIONS = 3


@dataclass(frozen=True)
class Verdict:
    partition: Partition
    labels: Ints
    structure: str = "none"
    firmness: str = "tentative"
    runner_up: int | None = None
    found: int = 1
    """How many clusters there would be with no limit on K."""
    n_components: int = 1
    n_sampled: int = 0
    n_wild: int = 0
    curved: bool = False

    @property
    def k(self) -> int:
        return self.partition.k


def reach_verdict(X: Floats, k_max: int | None = None, seed: int = 0) -> Verdict:
    n, d = X.shape
    order, rng = shuffled_order(X, seed), np.random.default_rng(seed)
    sample = X[order[:SAMPLE_ROWS]]
    columns = np.ptp(sample, axis=0) > 0
    if n < 2 * SMALLEST_CLUSTER or not columns.any():
        return Verdict(Partition.single(d), np.zeros(n, np.int64), n_sampled=len(sample))

    rows = spread_rounded(sample[:, columns], rng)
    wild = find_wild_rows(rows)
    fit = propose_components(rows[~wild], seed)
    sizable = np.bincount(fit.labels, minlength=len(fit.weights)) >= SMALLEST_CLUSTER
    components, in_sizable = subset(fit, sizable), sizable[fit.labels]
    rows, labels = rows[~wild][in_sizable], (np.cumsum(sizable) - 1)[fit.labels[in_sizable]]
    grouping = group_components(rows, labels, k_max)

    if n > len(sample) and grouping.cluster_of.any():
        components = _refit(X[order][:, columns], rows, components, fit.covariance, rng)
    partition, labels = _number_by_size(Partition(components, grouping.cluster_of, columns), X)
    verdict = Verdict(
        partition,
        labels,
        firmness=grouping.firmness,
        runner_up=grouping.runner_up,
        found=grouping.found,
        n_components=len(fit.weights),
        n_sampled=len(sample),
        n_wild=len(sample) - len(rows),
    )
    return replace(verdict, structure=_structure(partition.k, grouping))


def _structure(k: int, grouping: Grouping) -> str:
    return "none" if k == 1 else "overlapping" if grouping.overlapping else "separate"


def _refit(X: Floats, sample: Floats, model: Gaussians, shape: str, rng: Generator) -> Gaussians:
    """Carry EM on with all the rows, except those wilder than any in the sample."""
    rows = spread_rounded(X, rng)
    rows = rows[log_density(rows, model) >= log_density(sample, model).min()]
    return EM(rows, SHAPES[shape], variance_floor(rows)).run(model, FINAL_ITERATIONS, 1e-4).last


def _number_by_size(partition: Partition, X: Floats) -> tuple[Partition, Ints]:
    """Put the largest cluster first, and drop any that wins no row."""
    labels = partition.labels(X)
    order = rank_by_size(labels, partition.k)
    partition = partition.keeping(order[: np.count_nonzero(np.bincount(labels))])
    return partition, partition.labels(X)
