"""The two halves of an E-step, apart, so that other kinds of column can join in between."""

import numpy as np

from algorithms.engine.arrays import Floats
from algorithms.engine.kernels import em_steps, gaps
from algorithms.engine.kernels.lanes import WIDTH
from algorithms.engine.moments import MomentRows, Moments, Whitened, central_moments


class NumberRows:
    """Rows of numbers, with NaN for their gaps."""

    def __init__(self, X: Floats) -> None:
        missing = np.isnan(X)
        self._n, self._with_gaps = len(X), np.flatnonzero(missing.any(axis=1))
        self.has_gaps = bool(len(self._with_gaps))
        self._incomplete = np.ascontiguousarray(X[self._with_gaps])
        self.complete = MomentRows(np.where(missing, 0.0, X) if self.has_gaps else X)
        self._tiles = self.complete.tiles

    def log_densities(self, model: Whitened) -> Floats:
        """log(weightⱼ·N(x; μⱼ, Σⱼ)) of the values that each row has, as (k, n)."""
        k = len(model.means)
        tiled = np.empty((k, len(self._tiles), WIDTH))
        em_steps.log_densities(self._tiles, *model, tiled)
        found = tiled.reshape(k, -1)[:, : self._n]
        if self.has_gaps:
            marginals = np.empty((k, len(self._incomplete)))
            rest = _precisions(model), model.log_scales, model.diagonal, marginals
            gaps.log_marginals(self._incomplete, model.means, *rest)
            found[:, self._with_gaps] = marginals
        return found

    def moments(self, responsibilities: Floats, model: Whitened) -> Moments:
        """Under (k, n) responsibilities. A gap counts with its distribution under the model."""
        k, d = model.means.shape
        sums, tiled = np.zeros((k, d + 1, d + 1)), np.zeros((k, len(self._tiles), WIDTH))
        weights = tiled.reshape(k, -1)
        weights[:, : self._n] = responsibilities
        if self.has_gaps:
            theirs, weights[:, self._with_gaps] = weights.take(self._with_gaps, axis=1), 0
            rest = _precisions(model), model.diagonal, sums
            gaps.add_expected_moments(self._incomplete, theirs, model.means, *rest)
        em_steps.add_moments(self._tiles, tiled, model.means, model.diagonal, sums)
        return central_moments(sums, model.means, model.diagonal)


def _precisions(model: Whitened) -> Floats:
    whiteners = model.whiteners
    return whiteners**2 if model.diagonal else whiteners.mT @ whiteners
