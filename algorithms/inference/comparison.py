"""The table of fits: the likeliest mixture for each K and each covariance model.

Beside k-means starts, a fit starts from the best of the simpler models nested in it, and from its
own model's fit at K − 1. So it depends on those alone, however much of the table is asked for.
"""

from collections.abc import Collection, Iterator
from functools import partial
from itertools import groupby
from operator import attrgetter

import numpy as np
from numpy.typing import ArrayLike

from algorithms.engine.arrays import Ints, check_choice, check_count
from algorithms.engine.blas import one_blas_thread
from algorithms.engine.parallel import Progress, parallel_map, reporting
from algorithms.inference.scores import ScoredMixture, scored
from algorithms.inference.starts import (
    MAX_ITER,
    TOL,
    best_run,
    kmeans_partitions,
    splits,
    threaded_work,
)
from algorithms.mixed.em import MixedEM, MixedStep
from algorithms.mixed.model import MixedMixture
from algorithms.mixed.rows import MixedRows
from algorithms.mixture.collapse import collapsed
from algorithms.mixture.convergence import EMRun
from algorithms.mixture.covariance import COVARIANCE_MODELS, MODEL_CODES, CovarianceModel

SEARCHED_ROWS = 10_000


def compare_mixtures(
    X: ArrayLike | MixedRows,
    k_max: int = 9,
    models: Collection[str] = MODEL_CODES,
    seed: int = 0,
    progress: Progress | None = None,
) -> list[ScoredMixture]:
    """From the lowest BIC up. A fit that the rows cannot support, or that collapses, is absent."""
    return MixtureComparison(X, seed).fits(k_max, models, progress)


def distinct_models(n: int, d: int) -> list[str]:
    """The codes of those that suit n rows of d numbers."""
    models = (COVARIANCE_MODELS[code] for code in MODEL_CODES)
    return [model.code for model in models if model == model.reduced(d) and model.suits(n, d)]


class MixtureComparison:
    """It keeps the fits that it has made, so a larger table, or an abandoned one, goes on."""

    def __init__(self, X: ArrayLike | MixedRows, seed: int = 0) -> None:
        self.rows = self._sample = MixedRows.of(X)
        self.seed, self.models = seed, distinct_models(*self.rows.numbers.shape)
        if len(self.rows) > SEARCHED_ROWS:
            drawn = np.random.default_rng(seed).choice(len(self.rows), SEARCHED_ROWS, replace=False)
            self._sample = self.rows.take(drawn)
        self._searched: dict[tuple[int, CovarianceModel], EMRun[MixedStep] | None] = {}
        self._scored: dict[tuple[int, CovarianceModel], ScoredMixture | None] = {}

    def fits(
        self, k_max: int, models: Collection[str], progress: Progress | None = None, k_min: int = 1
    ) -> list[ScoredMixture]:
        check_count(k_max, "k_max")
        for name in models:
            check_choice(name, COVARIANCE_MODELS, "each model")
        offered = [COVARIANCE_MODELS[code] for code in self.models]
        named = {COVARIANCE_MODELS[name].reduced(self.rows.numbers.shape[1]) for name in models}
        wanted = [model for model in offered if model in named]
        needed = [model for model in offered if any(one.contains(model) for one in wanted)]
        waiting = (k for k in range(1, k_max) for m in needed if (k, m) not in self._searched)
        found, first = [], next(waiting, k_max)
        with reporting(progress) as report, one_blas_thread():
            for k in range(1, k_max + 1):
                for done in self._search(k, needed):
                    report(((k - first + done) / (k_max - first + 1)) ** 2)
                found += [self._score(k, model) for model in wanted if k >= k_min]
        return sorted(filter(None, found), key=lambda fit: round(fit.bic, 3))

    def _search(self, k: int, models: list[CovarianceModel]) -> Iterator[float]:
        """The simplest first. Yields the part that is done."""
        freedom = attrgetter("freedom")
        if waiting := sorted((m for m in models if (k, m) not in self._searched), key=freedom):
            rng = np.random.default_rng([self.seed, k])
            search = partial(self._search_one, k, kmeans_partitions(self._sample.filled(), k, rng))
            for level, peers in groupby(waiting, freedom):
                parallel_map(search, list(peers), work=threaded_work(self._sample))
                yield level / waiting[-1].freedom

    def _search_one(self, k: int, partitions: list[Ints], model: CovarianceModel) -> None:
        em, (n, d) = MixedEM(self._sample, model), self._sample.numbers.shape
        starts: list[MixedMixture] = []
        if partitions and (k == 1 or k * model.fewest_rows(d) <= n):
            starts += [em.from_labels(labels, k) for labels in partitions]
            simpler = [COVARIANCE_MODELS[code] for code in self.models if code != model.code]
            nested = [self._searched[k, other] for other in simpler if model.contains(other)]
            if fitted := [run.last for run in nested if run]:
                starts.append(max(fitted, key=attrgetter("log_likelihood")))
            if fewer := self._searched.get((k - 1, model)):
                starts += splits(fewer.last, em.variances, np.random.default_rng([self.seed, k]))
        run = best_run(em, starts)
        self._searched[k, model] = run and EMRun((run.last,), run.converged)

    def _score(self, k: int, model: CovarianceModel) -> ScoredMixture | None:
        if (run := self._searched[k, model]) and (k, model) not in self._scored:
            em = MixedEM(self.rows, model)
            if self._sample is not self.rows:
                run = em.run(run.last, MAX_ITER, TOL)
            self._scored[k, model] = None if collapsed(em, run.last).any() else scored(em, run)
        return self._scored.get((k, model))
