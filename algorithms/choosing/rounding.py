"""Undo rounding, so that the empty space between 3 and 4 is not taken for a gap between groups."""

import numpy as np
from numpy.random import Generator

from algorithms.arrays import Floats, Ints


def spread_rounded(X: Floats, rng: Generator) -> Floats:
    """Scatter each repeated value over the values that could have been recorded as it."""
    return np.column_stack([_spread_column(column, rng) for column in X.T])


def _spread_column(column: Floats, rng: Generator) -> Floats:
    levels, level_of, counts = np.unique(column, return_inverse=True, return_counts=True)
    if len(levels) in (1, len(column)):
        return column
    if len(levels) == 2:
        return column.mean() + column.std() * _latent_normal(level_of, rng)
    steps = _rounding_steps(np.diff(levels))
    below, above = steps[level_of] / 2, steps[level_of + 1] / 2
    offsets = rng.random(len(column)) * (below + above) - below
    return column + np.where(counts[level_of] > 1, offsets, 0)


def _rounding_steps(gaps: Floats) -> Floats:
    """The step below each level, and last the step above the highest."""
    padded = np.pad(gaps, 1, mode="reflect")
    # A gap much wider than the gaps on either side of it is real, and must stay open.
    steps = np.minimum(gaps, 2 * np.maximum(padded[:-2], padded[2:]))
    return np.pad(steps, 1, mode="edge")


def _latent_normal(answers: Ints, rng: Generator) -> Floats:
    """A yes/no column has no scale to round: read it as one bell curve, cut at a threshold."""
    ranks = np.lexsort((rng.random(len(answers)), answers))
    scores = np.empty(len(answers))
    scores[ranks] = np.sort(rng.normal(size=len(answers)))
    return scores
