"""Rows that a join has repeated would make every one of them look like a cluster."""

import numpy as np

from algorithms.engine.arrays import Floats, Ints
from algorithms.mixed.rows import MixedRows
from algorithms.verdict.thresholds import THRESHOLDS


def rows_that_count(table: MixedRows) -> Ints:
    """Their positions, in a random order that is set by their values alone.

    Copies count once. But where the columns are too coarse to keep rows apart, as with a few
    ratings, the counts are the data, and only a factor that is common to all of them goes.
    """
    _, first, counts = np.unique(_blend(table), return_index=True, return_counts=True)
    if len(first) < len(table) and _repeats_by_chance(table.take(first)):
        first = first.repeat(counts // np.gcd.reduce(counts))
    return np.random.default_rng(0).permutation(first)


def _repeats_by_chance(distinct: MixedRows) -> bool:
    """Whether many of these rows would coincide if each column were shuffled."""
    rng = np.random.default_rng(0)
    rows = distinct.take(rng.permutation(len(distinct))[: THRESHOLDS.sample_rows])
    if rows.numbers.shape[1] + len(rows.levels) == 1:
        return True
    shuffles = (
        MixedRows(rng.permuted(rows.numbers, axis=0), rng.permuted(rows.codes, axis=0))
        for _ in range(1 + 1000 // len(rows))
    )
    left = np.mean([len(np.unique(_blend(shuffled))) for shuffled in shuffles])
    return bool(left < (1 - THRESHOLDS.repeats_by_chance) * len(rows))


def _blend(rows: MixedRows) -> Floats:
    """One number a row, equal for equal rows only. It sorts far faster than each column in turn."""
    weights, blend = np.random.default_rng(0), np.zeros(len(rows))
    for values in (*rows.numbers.T, *rows.codes.T):
        low, high = np.fmin.reduce(values), np.fmax.reduce(values)
        scaled = (values - low) / (high - low if high > low else 1)
        blend += weights.uniform(1, 2) * np.where(np.isnan(scaled), -np.pi, scaled)
    return blend
