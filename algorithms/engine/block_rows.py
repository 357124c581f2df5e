"""The parts of an E-step, apart, so that numbers, categories and noise can each have their say."""

import numpy as np

from algorithms.engine.arrays import Floats, Ints
from algorithms.engine.kernels import blocks, em_steps, gaps
from algorithms.engine.kernels.lanes import WIDTH
from algorithms.engine.kernels.tiles import to_tiles
from algorithms.engine.moments import Moments, Whitened, central_moments, empty_sums


class BlockRows:
    """Rows of numbers, with NaN for their gaps, and of categories, with −1 for theirs.

    Responsibilities are (k, n), but padded with zeros to fill the last tile.
    """

    def __init__(self, numbers: Floats, codes: Ints, levels: Ints, log_noise: Floats) -> None:
        self._n, self._levels = len(numbers), levels
        self._with_gaps = np.flatnonzero(np.isnan(numbers).any(axis=1))
        self._incomplete = np.ascontiguousarray(numbers[self._with_gaps])
        self._tiles, self._codes = to_tiles(numbers), to_tiles(codes)
        self._log_noise = to_tiles(log_noise[:, None]).reshape(-1, WIDTH)
        self._complete: Floats | None = None

    def posterior(self, model: Whitened, log_shares: Floats) -> tuple[Floats, float]:
        """The responsibilities, and the log-likelihood."""
        joint = self._log_densities(model)
        blocks.add_log_shares(self._codes, self._levels, log_shares, joint)
        peaks, masses = np.empty((2, *self._log_noise.shape))
        blocks.normalize(joint, self._log_noise, peaks, masses)
        shares = joint.reshape(len(joint), -1)
        shares[:, self._n :] = 0
        return shares, float((peaks + np.log(masses)).ravel()[: self._n].sum())

    def padded(self, responsibilities: Floats) -> Floats:
        return np.pad(responsibilities, [(0, 0), (0, -self._n % WIDTH)])

    def counts(self, responsibilities: Floats) -> Floats:
        """Of each level, as (k, all levels)."""
        counts = np.zeros((len(responsibilities), self._levels.sum()))
        blocks.count_levels(self._codes, self._levels, _tiled(responsibilities), counts)
        return counts

    def moments(self, responsibilities: Floats, model: Whitened) -> Moments:
        """A gap counts with its distribution under the model."""
        sums = empty_sums(len(model.means), model.means.shape[1], model.diagonal)
        if model.diagonal:
            weights = _tiled(responsibilities)
            blocks.add_moments(self._tiles, weights, model.means, model.whiteners, sums)
        else:
            theirs, others = responsibilities.take(self._with_gaps, axis=1), responsibilities.copy()
            others[:, self._with_gaps] = 0
            gaps.add_expected_moments(
                self._incomplete, theirs, model.means, _precisions(model), sums
            )
            em_steps.add_moments(self._without_gaps(), _tiled(others), model.means, sums)
        return central_moments(sums, model.means, model.diagonal)

    def _log_densities(self, model: Whitened) -> Floats:
        k, parameters = len(model.means), model[:3]
        joint = np.empty((k, len(self._tiles), WIDTH))
        if model.diagonal:
            blocks.log_densities(self._tiles, *parameters, joint)
            return joint
        em_steps.log_densities(self._without_gaps(), *parameters, joint)
        marginals = np.empty((k, len(self._incomplete)))
        gaps.log_marginals(
            self._incomplete, model.means, _precisions(model), model.log_scales, marginals
        )
        joint.reshape(k, -1)[:, self._with_gaps] = marginals
        return joint

    def _without_gaps(self) -> Floats:
        if self._complete is None:
            self._complete = np.nan_to_num(self._tiles) if len(self._with_gaps) else self._tiles
        return self._complete


def _tiled(responsibilities: Floats) -> Floats:
    return responsibilities.reshape(len(responsibilities), -1, WIDTH)


def _precisions(model: Whitened) -> Floats:
    return model.whiteners.mT @ model.whiteners
