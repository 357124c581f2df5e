"""The mixtures that BIC compares at one K: the best sound fit of each covariance shape."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

import numpy as np

from algorithms.engine.arrays import Floats, Ints
from algorithms.engine.spreads import is_compact
from algorithms.mixture.collapse import collapsed
from algorithms.mixture.covariance import COVARIANCE_MODELS, COVARIANCES
from algorithms.mixture.em import EM, MixtureStep
from algorithms.mixture.floor import variance_floor
from algorithms.mixture.starts import varied_partitions

TRIAL_ITERATIONS = 8
LEAST_ROUNDS, MAX_ITER = 3, 100


@dataclass(frozen=True, eq=False)
class ShapeFit:
    """A fit with no collapsed component. Its rows are labelled only if someone asks."""

    covariance: str
    em: EM
    model: MixtureStep

    @property
    def k(self) -> int:
        return len(self.model.weights)

    @property
    def bic(self) -> float:
        n, d = self.em.X.shape
        penalty = self.em.covariance.n_parameters(self.k, d) * np.log(n)
        return float(-2 * self.model.log_likelihood + penalty)

    @cached_property
    def labels(self) -> Ints:
        return self.em.labels_under(self.model)


class ShapeSearch:
    """For one table. `effort` caps the arithmetic of one fit, in multiply-adds."""

    def __init__(self, X: Floats, seed: int, tol: float, effort: float = np.inf) -> None:
        self.X, self.seed, self.tol, self.effort, floor = X, seed, tol, effort, variance_floor(X)
        self.ems = {name: EM(X, COVARIANCE_MODELS[name], floor) for name in COVARIANCES}

    def fits_at(
        self, k: int, shapes: Collection[str] = COVARIANCES, kmeans: Ints | None = None
    ) -> dict[str, ShapeFit]:
        """The shapes share their k-means starts, and each also starts from the best fit before it.

        That is several times cheaper than five separate searches.
        """
        shapes = [name for name in shapes if _is_estimable(name, k, *self.X.shape)]
        rng = np.random.default_rng([self.seed, k])
        if kmeans is None:
            kmeans = next(varied_partitions(self.X, k, COVARIANCE_MODELS["shared"], rng))
        starts = [kmeans]
        tilted = [name for name in shapes if not COVARIANCE_MODELS[name].diagonal]
        if k > 1 and tilted and self._rounds(tilted[0], k) == MAX_ITER:
            starts += islice(varied_partitions(self.X, k, COVARIANCE_MODELS["full"], rng), 2)

        fits: dict[str, ShapeFit] = {}
        for name in shapes:
            own = starts[:1] if name == "shared" else starts
            inherited = [lowest_bic(fits.values()).labels] if fits and k > 1 else []
            if fit := self._best_from(own + inherited, name, k):
                fits[name] = fit
        return fits

    def _best_from(self, starts: list[Ints], name: str, k: int) -> ShapeFit | None:
        em, rounds = self.ems[name], self._rounds(name, k)
        brief = round(TRIAL_ITERATIONS * rounds / MAX_ITER) - 1
        distinct = {_canonical(labels).tobytes(): labels for labels in reversed(starts)}
        trials = [
            em.run(em.from_labels(one, k), max(brief, 0), self.tol)
            for one in reversed(distinct.values())
        ]
        for trial in sorted(trials, key=lambda run: -run.last.log_likelihood):
            if not collapsed(em, trial.last).any():
                run = trial if trial.converged else em.run(trial.last, rounds, self.tol)
                if not collapsed(em, run.last).any():
                    return ShapeFit(name, em, run.last)
        return None

    def _rounds(self, name: str, k: int) -> int:
        n, d = self.X.shape
        each = n * k * (20 + d * (4 if COVARIANCE_MODELS[name].diagonal else 4 + d))
        return int(np.clip(self.effort / each, LEAST_ROUNDS, MAX_ITER))

    def curve(self, name: str, fits: Sequence[ShapeFit | None]) -> Floats:
        """BIC from K = 1, given the fits that were found, with a likelihood that never falls.

        Where it would fall the search has failed, and so starts again from the K before. If that
        fails too, the K before stands in: with one component halved, it is a mixture of K as well.
        """
        best, (n, d) = fits[0], self.X.shape
        if best is None:
            return np.full(len(fits), np.nan)
        log_likelihoods = [best.model.log_likelihood]
        for k, fit in enumerate(fits[1:], start=2):
            if best.k == k - 1 and not _improves(fit, best):
                fit = self._with_largest_cut(best)
            best = fit if fit and _improves(fit, best) else best
            log_likelihoods.append(best.model.log_likelihood)
        parameters = [COVARIANCE_MODELS[name].n_parameters(k + 1, d) for k in range(len(fits))]
        return -2 * np.array(log_likelihoods) + np.array(parameters) * np.log(n)

    def _with_largest_cut(self, fit: ShapeFit) -> ShapeFit | None:
        """EM from the same labels, with the largest component cut across its longest axis."""
        largest = fit.model.weights.argmax()
        offsets, spread = self.X - fit.model.means[largest], fit.model.covariances[largest]
        along = (
            offsets[:, spread.argmax()]
            if is_compact(spread)
            else offsets @ np.linalg.eigh(spread)[1][:, -1]
        )
        labels = np.where((fit.labels == largest) & (along > 0), fit.k, fit.labels)
        if len(np.unique(labels)) <= fit.k:
            return None
        return self._best_from([labels], fit.covariance, fit.k + 1)


def lowest_bic(fits: Collection[ShapeFit]) -> ShapeFit:
    """The first of the best, so that rounding cannot choose between equals."""
    least = min(fit.bic for fit in fits)
    return next(fit for fit in fits if fit.bic < least + 1e-3)


def _improves(fit: ShapeFit | None, on: ShapeFit) -> bool:
    return fit is not None and fit.model.log_likelihood >= on.model.log_likelihood


def _canonical(labels: Ints) -> Ints:
    """Each row's first fellow member, which is the same however the clusters are numbered."""
    first = np.zeros(labels.max() + 1, np.int64)
    first[labels[::-1]] = np.arange(len(labels))[::-1]
    return first[labels]


def _is_estimable(name: str, k: int, n: int, d: int) -> bool:
    """Spare the fits that are bound to collapse, and d × d matrices in very wide tables."""
    shape = COVARIANCE_MODELS[name]
    return shape.suits(n, d) and (k == 1 or k * shape.fewest_rows(d) <= n)
