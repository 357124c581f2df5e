"""The mixtures that BIC compares at one K: the best sound fit of each covariance shape."""

from collections.abc import Collection, Sequence
from itertools import islice

import numpy as np

from algorithms.engine.arrays import Floats
from algorithms.mixture.covariance import COVARIANCE_MODELS, COVARIANCES
from algorithms.mixture.fit import MixtureFit
from algorithms.mixture.search import fit_mixture
from algorithms.mixture.starts import varied_partitions

TRIAL_ITERATIONS = 8
MAX_ITER = 100


def fit_covariance_models(
    X: Floats, k: int, seed: int, tol: float, shapes: Collection[str] = COVARIANCES
) -> dict[str, MixtureFit]:
    """A fit for each shape that has one with no collapsed component.

    The shapes share their k-means starts, and each also starts from the best fit before it.
    That is several times cheaper than five separate searches.
    """
    shapes = [name for name in shapes if _is_estimable(name, k, *X.shape)]
    rng = np.random.default_rng([seed, k])
    starts = [next(varied_partitions(X, k, COVARIANCE_MODELS["shared"], rng))]
    if k > 1 and not all(COVARIANCE_MODELS[name].diagonal for name in shapes):
        starts += islice(varied_partitions(X, k, COVARIANCE_MODELS["full"], rng), 2)

    fits: dict[str, MixtureFit] = {}
    for name in shapes:
        own = starts[:1] if name == "shared" else starts
        inherited = [lowest_bic(fits.values()).labels] if fits and k > 1 else []
        trials = [
            fit_mixture(X, k, name, init=labels, max_iter=TRIAL_ITERATIONS, tol=tol)
            for labels in own + inherited
        ]
        for trial in sorted(filter(_is_sound, trials), key=lambda fit: fit.bic):
            fit = trial if trial.converged else _run_on(X, trial, tol)
            if _is_sound(fit):
                fits[name] = fit
                break
    return fits


def bic_curve(X: Floats, shape: str, fits: Sequence[MixtureFit | None], tol: float) -> Floats:
    """BIC from K = 1, given the fits that were found, with a likelihood that never falls.

    Where it would fall the search has failed, and so starts again from the K before. If that fails
    too, the K before stands in: with one component halved, it is a mixture of K as well.
    """
    best, (n, d) = fits[0], X.shape
    if best is None:
        return np.full(len(fits), np.nan)
    log_likelihoods = [best.log_likelihood]
    for k, fit in enumerate(fits[1:], start=2):
        if len(best.weights) == k - 1 and not _improves(fit, best):
            fit = _with_largest_cut(X, best, tol)
        best = fit if fit and _improves(fit, best) else best
        log_likelihoods.append(best.log_likelihood)
    parameters = [COVARIANCE_MODELS[shape].n_parameters(k + 1, d) for k in range(len(fits))]
    return -2 * np.array(log_likelihoods) + np.array(parameters) * np.log(n)


def _improves(fit: MixtureFit | None, on: MixtureFit) -> bool:
    return fit is not None and _is_sound(fit) and fit.log_likelihood >= on.log_likelihood


def _with_largest_cut(X: Floats, fit: MixtureFit, tol: float) -> MixtureFit | None:
    """EM from the same labels, with the largest component cut across its longest axis."""
    k, largest = len(fit.weights), fit.weights.argmax()
    along = (X - fit.means[largest]) @ np.linalg.eigh(fit.covariances[largest])[1][:, -1]
    labels = np.where((fit.labels == largest) & (along > 0), k, fit.labels)
    if len(np.unique(labels)) <= k:
        return None
    return fit_mixture(X, k + 1, fit.covariance, init=labels, max_iter=MAX_ITER, tol=tol)


def lowest_bic(fits: Collection[MixtureFit]) -> MixtureFit:
    """The first of the best, so that rounding cannot choose between equals."""
    least = min(fit.bic for fit in fits)
    return next(fit for fit in fits if fit.bic < least + 1e-3)


def _is_estimable(name: str, k: int, n: int, d: int) -> bool:
    """Spare the fits that are bound to collapse, and d × d matrices in very wide tables."""
    shape = COVARIANCE_MODELS[name]
    return shape.suits(n, d) and (k == 1 or k * shape.fewest_rows(d) <= n)


def _is_sound(fit: MixtureFit) -> bool:
    return not fit.collapsed.any()


def _run_on(X: Floats, trial: MixtureFit, tol: float) -> MixtureFit:
    k = len(trial.weights)
    return fit_mixture(X, k, trial.covariance, init=trial.labels, max_iter=MAX_ITER, tol=tol)
