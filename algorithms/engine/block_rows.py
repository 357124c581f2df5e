"""The parts of an E-step, apart, so that numbers, categories and noise can each have their say."""

from collections.abc import Sequence
from functools import reduce
from operator import add
from typing import Any

import numpy as np

from algorithms.engine.arrays import Floats, Ints
from algorithms.engine.kernels import blocks, em_steps, gaps
from algorithms.engine.kernels.lanes import WIDTH
from algorithms.engine.kernels.tiles import empty_tiles, to_tiles
from algorithms.engine.moments import Moments, Whitened, central_moments, empty_sums
from algorithms.engine.parallel import parallel_map

PART_CELLS = 120_000


class BlockRows:
    """Rows of numbers, with NaN for their gaps, and of categories, with −1 for theirs.

    They are taken in parts that stay in the cache from one kernel to the next.
    """

    def __init__(self, numbers: Floats, codes: Ints, levels: Ints, log_noise: Floats) -> None:
        n, width = len(numbers), numbers.shape[1] + codes.shape[1]
        count = min(1 + n * (width + 10) // PART_CELLS, n)
        self._at = [slice(n * i // count, n * (i + 1) // count) for i in range(count)]
        self._parts = [_Part(numbers[at], codes[at], levels, log_noise[at]) for at in self._at]

    def posterior(self, model: Whitened, log_shares: Floats) -> tuple[Floats, float]:
        """The responsibilities, as (k, n), and the log-likelihood."""
        found = parallel_map(lambda part: part.posterior(model, log_shares), self._parts)
        shares = [own[:, : part.n] for (own, _), part in zip(found, self._parts, strict=True)]
        return np.hstack(shares), sum(log_likelihood for _, log_likelihood in found)

    def expected(self, model: Whitened, log_shares: Floats) -> tuple[Moments, Floats, float]:
        """The numbers' moments, the levels' counts and the log-likelihood."""

        def sums_of(part: _Part) -> tuple[Floats, Floats, float]:
            shares, log_likelihood = part.posterior(model, log_shares)
            return part.sums(shares, model), part.counts(shares), log_likelihood

        sums, counts, total = _added(parallel_map(sums_of, self._parts))
        return central_moments(sums, model.means, model.diagonal), counts, total

    def given(self, responsibilities: Floats, model: Whitened) -> tuple[Moments, Floats]:
        """The same under (k, n) responsibilities. A gap counts as the model expects it."""
        found = []
        for at, part in zip(self._at, self._parts, strict=True):
            shares = np.pad(responsibilities[:, at], [(0, 0), (0, -part.n % WIDTH)])
            found.append((part.sums(shares, model), part.counts(shares)))
        sums, counts = _added(found)
        return central_moments(sums, model.means, model.diagonal), counts


def _added(found: Sequence[tuple[Any, ...]]) -> list[Any]:
    return [reduce(add, column) for column in zip(*found, strict=True)]


class _Part:
    """Its responsibilities are (k, n), but padded with zeros to fill the last tile."""

    def __init__(self, numbers: Floats, codes: Ints, levels: Ints, log_noise: Floats) -> None:
        self.n, self._levels = len(numbers), levels
        self._with_gaps = np.flatnonzero(np.isnan(numbers).any(axis=1))
        self._incomplete = np.ascontiguousarray(numbers[self._with_gaps])
        self._tiles, self._codes = to_tiles(numbers), to_tiles(codes)
        self._log_noise = to_tiles(log_noise[:, None]).reshape(-1, WIDTH)
        self._complete: Floats | None = None

    def posterior(self, model: Whitened, log_shares: Floats) -> tuple[Floats, float]:
        joint = self._log_densities(model)
        blocks.add_log_shares(self._codes, self._levels, log_shares, joint)
        log_likelihood = blocks.normalize(joint, self._log_noise, self.n)
        return joint.reshape(len(joint), -1), log_likelihood

    def counts(self, responsibilities: Floats) -> Floats:
        counts = np.zeros((len(responsibilities), self._levels.sum()))
        blocks.count_levels(self._codes, self._levels, _tiled(responsibilities), counts)
        return counts

    def sums(self, responsibilities: Floats, model: Whitened) -> Floats:
        sums = empty_sums(len(model.means), model.means.shape[1], model.diagonal)
        if model.diagonal:
            weights = _tiled(responsibilities)
            blocks.add_moments(self._tiles, weights, model.means, model.whiteners, sums)
            return sums
        theirs, others = responsibilities.take(self._with_gaps, axis=1), responsibilities.copy()
        others[:, self._with_gaps] = 0
        gaps.add_expected_moments(self._incomplete, theirs, model.means, _precisions(model), sums)
        em_steps.add_moments(self._without_gaps(), _tiled(others), model.means, sums)
        return sums

    def _log_densities(self, model: Whitened) -> Floats:
        k, parameters = len(model.means), model[:3]
        joint = empty_tiles(k, len(self._tiles))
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
