"""How far a mixture's parameters can be trusted, by the nonparametric bootstrap."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from algorithms.engine.arrays import Floats, check_choice, check_count
from algorithms.engine.parallel import Progress, parallel_map, reporting
from algorithms.engine.spreads import variances_of
from algorithms.inference.starts import MAX_ITER, TOL, threaded_work
from algorithms.mixed.em import MixedEM
from algorithms.mixed.model import MixedMixture
from algorithms.mixed.rows import MixedRows
from algorithms.mixture.collapse import collapsed
from algorithms.mixture.covariance import COVARIANCE_MODELS

RESAMPLES = 399
LEVEL = 0.95


@dataclass(frozen=True)
class Marginals:
    """What a mixture says of each column alone. Resamples are stacked on a further, first axis."""

    weights: Floats  # (k,)
    means: Floats  # (k, d)
    sds: Floats  # (k, d)
    shares: Floats  # (k, all levels)

    @classmethod
    def of(cls, model: MixedMixture) -> "Marginals":
        sds = np.sqrt(variances_of(model.covariances))
        return cls(model.weights, model.means, sds, model.shares)


def bootstrap_mixture(
    X: ArrayLike | MixedRows,
    model: MixedMixture,
    covariance: str,
    resamples: int = RESAMPLES,
    seed: int = 0,
    progress: Progress | None = None,
) -> Marginals:
    """Refits that start from `model`, and so keep its numbering. Those that collapse are absent."""
    check_choice(covariance, COVARIANCE_MODELS, "covariance")
    check_count(resamples, "resamples")
    rows = MixedRows.of(X)

    def refit(rng: Generator) -> Marginals | None:
        resample = rows.take(rng.integers(len(rows), size=len(rows)))
        em = MixedEM(resample, COVARIANCE_MODELS[covariance])
        found = em.run(em.adopted(model), MAX_ITER, TOL).last
        return None if collapsed(em, found).any() else Marginals.of(found)

    with reporting(progress) as report:
        rngs = np.random.default_rng(seed).spawn(resamples)
        refits = list(filter(None, parallel_map(refit, rngs, report, threaded_work(rows))))
    return Marginals(
        *(
            np.reshape([getattr(one, name) for one in refits], (len(refits), *whole.shape))
            for name, whole in vars(Marginals.of(model)).items()
        )
    )


def bootstrap_interval(estimate: Floats, resampled: Floats) -> Floats:
    """Efron's bias-corrected percentiles, on the first axis; NaN if the resamples are too few.

    The correction matters for a small cluster's sd, which every resample underestimates again.
    """
    from scipy.special import ndtr, ndtri

    count, tail = len(resampled), (1 - LEVEL) / 2
    if (count + 1) * tail < 1:
        return np.full((2, *estimate.shape), np.nan)
    below = ((resampled < estimate).sum(axis=0) + (resampled <= estimate).sum(axis=0) + 1) / 2
    levels = ndtr(np.add.outer(ndtri([tail, 1 - tail]), 2 * ndtri(below / (count + 1))))
    ranks = np.rint(levels * (count + 1)).astype(int).clip(1, count)
    return np.take_along_axis(np.sort(resampled, axis=0), ranks - 1, axis=0)
