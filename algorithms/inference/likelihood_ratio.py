"""The bootstrap likelihood-ratio test of K − 1 components against K (McLachlan, 1987).

Both are refitted to tables drawn from the fit at K − 1. The real table gets the very same search
as those do, since a harder one would find more gain in it.
"""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from algorithms.engine.arrays import check_count
from algorithms.engine.parallel import Progress, parallel_map, reporting
from algorithms.engine.spreads import as_matrices
from algorithms.inference.scores import ScoredMixture
from algorithms.inference.starts import best_run, kmeans_partitions, splits, threaded_work
from algorithms.mixed.em import MixedEM
from algorithms.mixed.model import MixedMixture
from algorithms.mixed.rows import GAP, MixedRows
from algorithms.mixture.covariance import COVARIANCE_MODELS

DRAWS = 99
ENOUGH = 10  # draws that match the real gain settle it (Besag and Clifford, 1991)
BATCH = 10


@dataclass(frozen=True)
class LikelihoodRatio:
    statistic: float
    """Twice the gain in log-likelihood from one more component."""
    p_value: float
    draws: int


def likelihood_ratio_test(
    X: ArrayLike | MixedRows,
    fewer: ScoredMixture,
    draws: int = DRAWS,
    seed: int = 0,
    progress: Progress | None = None,
) -> LikelihoodRatio:
    """A small p-value says that the rows need more components than `fewer` has."""
    check_count(draws, "draws")
    rows, (own, *others) = MixedRows.of(X), np.random.default_rng(seed).spawn(draws + 1)

    def simulated_gain(rng: Generator) -> float:
        return _gain(drawn_from(fewer.model, rows, rng), fewer, rng)

    with reporting(progress) as report:
        statistic, gains = _gain(rows, fewer, own), []
        for start in range(0, draws, BATCH):
            batch = others[start : start + BATCH]
            gains += parallel_map(simulated_gain, batch, work=threaded_work(rows))
            report(len(gains) / draws)
            matches = np.flatnonzero(np.array(gains) >= statistic)
            if len(matches) >= ENOUGH:
                needed = int(matches[ENOUGH - 1]) + 1
                return LikelihoodRatio(statistic, ENOUGH / needed, needed)
    return LikelihoodRatio(statistic, (len(matches) + 1) / (draws + 1), draws)


def _gain(rows: MixedRows, fewer: ScoredMixture, rng: Generator) -> float:
    em = MixedEM(rows, COVARIANCE_MODELS[fewer.covariance])
    null = run.last if (run := best_run(em, [fewer.model])) else em.run(fewer.model, 0, 0).last
    starts = splits(null, em.variances, rng)
    for labels in kmeans_partitions(rows.filled(), fewer.k + 1, rng):
        starts.append(em.from_labels(labels, fewer.k + 1))
    more = best_run(em, starts)
    return max(2 * (more.last.log_likelihood - null.log_likelihood), 0) if more else 0.0


def drawn_from(model: MixedMixture, like: MixedRows, rng: Generator) -> MixedRows:
    """As many rows as `like`, with gaps in the same places."""
    sources = rng.choice(len(model.weights), len(like), p=model.weights)
    numbers = rng.normal(size=like.numbers.shape)
    for j, root in enumerate(np.linalg.cholesky(as_matrices(model.covariances))):
        numbers[sources == j] = model.means[j] + numbers[sources == j] @ root.T
    codes = np.empty_like(like.codes)
    for c in range(len(like.levels)):
        bounds = model.shares[:, like.column_of_level == c].cumsum(axis=1)[sources, :-1]
        codes[:, c] = (rng.random((len(like), 1)) > bounds).sum(axis=1)
    numbers[np.isnan(like.numbers)], codes[like.codes == GAP] = np.nan, GAP
    return MixedRows(numbers, codes, like.levels)
