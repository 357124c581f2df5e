"""Gaussian mixtures: the search for the likeliest one that has not collapsed."""

from itertools import islice

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from algorithms.engine.arrays import (
    Floats,
    as_labels,
    as_matrix,
    as_points,
    check_choice,
    check_count,
    check_enough_rows,
    count_distinct_rows,
    working_unit,
)
from algorithms.engine.distances import two_nearest
from algorithms.engine.parallel import Progress, parallel_map, reporting, stage
from algorithms.engine.rows import WeightedRows
from algorithms.engine.spreads import from_variances
from algorithms.kmeans.numbering import rank_by_size
from algorithms.kmeans.search import fit_kmeans
from algorithms.kmeans.seeding import SEEDINGS
from algorithms.mixture.collapse import collapsed
from algorithms.mixture.convergence import EMRun
from algorithms.mixture.covariance import COVARIANCE_MODELS
from algorithms.mixture.em import EM, MixtureStep
from algorithms.mixture.fit import MixtureFit, finished
from algorithms.mixture.floor import variance_floor
from algorithms.mixture.gaussians import Gaussians
from algorithms.mixture.starts import varied_partitions

TOL = 1e-8
FINISHING_TOL = 1e-6  # On all rows, from a fit that has already converged on a sample.
TRIAL_ITERATIONS = 20
TRIAL_TOL = 1e-5
SAMPLE_ROWS = 4000


def fit_mixture(
    X: ArrayLike,
    k: int,
    covariance: str = "full",
    init: str | ArrayLike = "varied",
    n_init: int | None = None,
    max_iter: int = 1000,
    tol: float | None = None,
    seed: int = 0,
    progress: Progress | None = None,
) -> MixtureFit:
    """Fit k Gaussians by EM, until the log-likelihood gains less than `tol` a row.

    With `init` a name ("varied", or a k-means seeding), `n_init` starts get a short trial, the
    best runs on, and the components are numbered by size. With a (k, d) array of means, or n
    labels, there is one run and the order is kept. From labels, the first iteration is an M-step.
    """
    X = as_matrix(X)
    check_count(k, "K")
    check_count(max_iter, "max_iter")
    check_choice(covariance, COVARIANCE_MODELS, "covariance")
    if n_init is not None:
        check_count(n_init, "n_init")
    if working_unit(X) != 1:
        raise ValueError("X holds values too small to have a variance. Rescale it.")
    if tol is not None and not tol >= 0:
        raise ValueError(f"tol must be 0 or more, not {tol}.")

    with reporting(progress) as report:
        em = EM(X, COVARIANCE_MODELS[covariance], variance_floor(X))
        if isinstance(init, str):
            check_choice(init, ("varied", *SEEDINGS), "init")
            check_enough_rows(X, k)
            rng = np.random.default_rng(seed)
            run = _search(
                em, k, init, n_init or _affordable_starts(X, k), max_iter, tol, rng, report
            )
            fit = finished(em, run, covariance)
            return fit.renumbered(rank_by_size(fit.labels, k))
        tol = TOL if tol is None else tol
        if np.ndim(init) == 1:
            start = em.from_labels(as_labels(init, len(X), k, "init"), k)
            return finished(em, em.run(start, max_iter - 1, tol, report), covariance)
        start = _from_means(em, as_points(init, X, "init", k))
        return finished(em, em.run(start, max_iter, tol, report), covariance)


def _search(
    em: EM,
    k: int,
    init: str,
    n_init: int,
    max_iter: int,
    tol: float | None,
    rng: Generator,
    progress: Progress,
) -> EMRun[MixtureStep]:
    """Try every start briefly, then run the most promising until one ends without collapsing."""
    tol, finishing_tol = (TOL, FINISHING_TOL) if tol is None else (tol, tol)
    if k == 1:
        return em.run(em.from_labels(np.zeros(len(em.X), np.int64), 1), max_iter, tol)
    sampled = _on_sample(em, k, rng)
    if init == "varied":
        partitions = islice(varied_partitions(sampled.X, k, em.covariance, rng), n_init)
        starts = [sampled.from_labels(labels, k) for labels in partitions]
    else:
        rows = WeightedRows(sampled.X)
        starts = [_from_means(sampled, SEEDINGS[init](rows, k, rng)) for _ in range(n_init)]

    def promise(run: EMRun[MixtureStep]) -> tuple[bool, float]:
        """Sound before collapsed, then by likelihood, rounded so that equals keep their order."""
        lead = (run.last.log_likelihood - trials[0].last.log_likelihood) / len(sampled.X)
        return bool(collapsed(sampled, run.last).any()), -round(lead, 7)

    brief = min(TRIAL_ITERATIONS, max_iter)
    trials = parallel_map(
        lambda start: sampled.run(start, brief, TRIAL_TOL),
        starts,
        stage(progress, 0, 0.4),
        work=sampled.X.size * k * 50,
    )
    finals = []
    for trial in sorted(trials, key=promise):
        finals.append(sampled.run(trial.steps[0], max_iter, tol, stage(progress, 0.4, 0.6)))
        if not collapsed(sampled, finals[-1].last).any() or collapsed(sampled, trial.last).any():
            break
    best = min(finals, key=promise)
    if sampled is em:
        return best
    start = _on_all_rows(em, best.last, rng)
    return em.run(start, max_iter, finishing_tol, stage(progress, 0.6, 1))


def _affordable_starts(X: Floats, k: int) -> int:
    """Small tables have the most ragged likelihoods, and can pay for the most tries."""
    return int(np.clip(20_000 / (X.size * k), 8, 24))


def _on_all_rows(em: EM, found: Gaussians, rng: Generator) -> Gaussians:
    """What the sample found, unless it missed a small far cluster that k-means on all rows sees."""
    k = len(found.weights)
    view = em.X if em.covariance.isotropic else em.X / np.sqrt(em.floor)
    labels = fit_kmeans(view, k, max_iter=TRIAL_ITERATIONS, seed=int(rng.integers(2**32))).labels
    ours, rival = (em.run(start, 1, 0).last for start in (found, em.from_labels(labels, k)))
    wins = rival.log_likelihood > ours.log_likelihood and not collapsed(em, rival).any()
    return rival if wins else ours


def _on_sample(em: EM, k: int, rng: Generator) -> EM:
    """The same problem on few enough rows to try many starts."""
    n, d = em.X.shape
    size = max(SAMPLE_ROWS, 20 * k * (d + 1))
    if n <= 2 * size:
        return em
    rows = em.X[rng.choice(n, size, replace=False)]
    return EM(rows, em.covariance, em.floor) if count_distinct_rows(rows, k) == k else em


def _from_means(em: EM, means: Floats) -> Gaussians:
    """Equal weights, and round covariances as wide as the rows lie from their nearest mean."""
    k, d = means.shape
    variance = two_nearest(em.X, means).least.mean() / d
    variances = np.tile(np.maximum(variance, em.floor), (k, 1))
    covariances = from_variances(variances, em.covariance.diagonal)
    return Gaussians(np.full(k, 1 / k), means.copy(), covariances)
