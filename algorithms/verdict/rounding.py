"""Undo rounding, so that the empty space between 3 and 4 is not taken for a gap between groups."""

import numpy as np
from numpy.random import Generator

from algorithms.engine.arrays import Floats, Ints
from algorithms.engine.parallel import heartbeat
from algorithms.verdict.thresholds import THRESHOLDS


def spread_rounded(X: Floats, rng: Generator) -> Floats:
    """Scatter each repeated value over the values that could have been recorded as it."""
    return np.array([_spread_column(column, rng) for column in X.T]).reshape(-1, len(X)).T


def _spread_column(column: Floats, rng: Generator) -> Floats:
    heartbeat()
    if np.diff(np.sort(column)).all():
        return column
    _, level_of, counts = np.unique(column, return_inverse=True, return_counts=True)
    repeated = counts[level_of] > 1
    # When nearly all values repeat, the odd one out is a stray and says nothing about the step.
    on_scale = repeated | (repeated.mean() < THRESHOLDS.mostly_repeats)
    levels, level_of = np.unique(column[on_scale], return_inverse=True)
    values, spread = levels[level_of], column.copy()
    if len(levels) == 2:
        spread[on_scale] = values.mean() + values.std() * _latent_normal(level_of, rng)
    elif len(levels) > 2:
        steps = _rounding_steps(np.diff(levels))
        below, above = steps[level_of] / 2, steps[level_of + 1] / 2
        spread[on_scale] += rng.random(len(values)) * (below + above) - below
    return np.where(repeated, spread, column)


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
