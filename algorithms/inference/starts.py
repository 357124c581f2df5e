"""Starts that one fit gives to another, and the race among them."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

import numpy as np
from numpy.random import Generator

from algorithms.engine.arrays import Floats, Ints, count_distinct_rows
from algorithms.engine.spreads import times
from algorithms.mixed.em import MixedEM, MixedStep
from algorithms.mixed.model import MixedMixture
from algorithms.mixed.rows import MixedRows
from algorithms.mixture.collapse import collapsed
from algorithms.mixture.convergence import EMRun
from algorithms.mixture.covariance import COVARIANCE_MODELS
from algorithms.mixture.starts import varied_partitions

PARTITIONS = 2
SPLITS = 2
TRIAL_ITERATIONS = 6
MAX_ITER = 1000
TOL = 1e-6
THREADED_CELLS = 15_000


def threaded_work(rows: MixedRows) -> float:
    """For `parallel_map`. On a small table, threads would only queue for the interpreter."""
    return np.inf if rows.numbers.size + rows.codes.size > THREADED_CELLS else 0


def kmeans_partitions(points: Floats, k: int, rng: Generator) -> list[Ints]:
    if k == 1:
        return [np.zeros(len(points), np.int64)]
    if count_distinct_rows(points, k) < k:
        return []
    return list(islice(varied_partitions(points, k, COVARIANCE_MODELS["full"], rng), PARTITIONS))


def splits(model: MixedMixture, variances: Floats, rng: Generator) -> list[MixedMixture]:
    """Mixtures with one more component, each made by halving one of the heaviest."""
    return [_split(model, j, variances, rng) for j in np.argsort(-model.weights)[:SPLITS]]


def _split(model: MixedMixture, j: int, variances: Floats, rng: Generator) -> MixedMixture:
    """The halves keep its covariance, so that they still obey the model."""
    twice = model.keeping(np.append(np.arange(len(model.weights)), j))
    weights, halves = np.append(model.weights, 0), [j, -1]
    weights[halves] = model.weights[j] / 2
    direction = rng.normal(size=len(variances)) / np.sqrt(variances)
    step = times(model.covariances[j], direction[:, None])[:, 0]
    twice.means[halves] += np.outer([0.5, -0.5], step / (np.sqrt(step @ direction) or 1))
    twice.shares[halves] *= np.exp(np.outer([0.3, -0.3], rng.normal(size=model.shares.shape[1])))
    return replace(twice, weights=weights)


def best_run(em: MixedEM, starts: Sequence[MixedMixture]) -> EMRun[MixedStep] | None:
    """Each start gets a short trial, and the likeliest runs on. None if all collapse."""
    trials = [em.run(em.adopted(start), TRIAL_ITERATIONS, TOL) for start in starts]
    for trial in sorted(trials, key=lambda trial: -round(trial.last.log_likelihood, 6)):
        if not collapsed(em, trial.last).any():
            run = trial if trial.converged else em.run(trial.last, MAX_ITER, TOL)
            if not collapsed(em, run.last).any():
                return run
    return None
