"""Which columns count, and in what order, so that neither a copy nor noise sways the answer."""

import numpy as np

from algorithms.engine.arrays import Bools, Floats, Ints
from algorithms.mixed.rows import GAP, MixedRows
from algorithms.verdict.thresholds import THRESHOLDS
from algorithms.verdict.unimodal import nearest_unimodal

MOST_PARTNERS = 600  # that each column is compared with


def distinct_columns(rows: MixedRows) -> tuple[Ints, Ints]:
    """The numbers and the categories that vary, less copies, in an order set by their values."""
    varying = np.flatnonzero(column_extents(rows.numbers) > 0)
    # Moments over all rows, a column at a time, so that the order of the rows cannot matter.
    shapes = [_skew_and_kurtosis(rows.numbers[:, c]) for c in varying]
    numbers = varying[sorted(range(len(varying)), key=shapes.__getitem__)]
    numbers = numbers[~_copies(rows.numbers[:: 1 + len(rows) // THRESHOLDS.sample_rows, numbers])]

    counts = [sorted(np.bincount(codes[codes != GAP]), reverse=True) for codes in rows.codes.T]
    categories = [c for c, found in enumerate(counts) if np.count_nonzero(found) > 1]
    return numbers, np.array(sorted(categories, key=counts.__getitem__), np.int64)


def linked_columns(smooth: Floats, indicators: Floats, column_of_level: Ints) -> Bools:
    """For the numbers, then the categories: whether each depends on any other."""
    from scipy.stats import rankdata

    d = smooth.shape[1]
    ranks = rankdata(smooth, axis=0) / len(smooth) - 0.5
    terms = np.hstack([ranks, ranks**2, indicators])  # Squares catch a link through the spread.
    column = np.concatenate([np.arange(d), np.arange(d), d + column_of_level])
    least_p = np.ones(column.max() + 1)
    np.minimum.at(least_p, column, _link_p_values(terms, column))
    return _beyond_chance(np.minimum(least_p * np.bincount(column), 1))


def telling_columns(smooth: Floats, linked: Bools) -> Bools:
    """Clusters that show in a column make it multimodal, or tie it to others. The rest are idle."""
    telling = linked.copy()
    for c in np.flatnonzero(~linked[: smooth.shape[1]]):
        telling[c] = _dips(smooth[:, c], THRESHOLDS.idle_p / len(linked))
    worth_it = telling.any() and (~telling).sum() >= THRESHOLDS.many_idle
    return telling if worth_it else np.ones_like(telling)


def _skew_and_kurtosis(values: Floats) -> tuple[float, float]:
    values = values[~np.isnan(values)]
    offsets = values - values.min()
    offsets = offsets / offsets.max()
    offsets -= offsets.mean()
    squares = offsets * offsets
    variance = squares.mean()
    skew, kurtosis = (squares * offsets).mean() / variance**1.5, (squares**2).mean() / variance**2
    return round(abs(float(skew)), 5), round(float(kurtosis), 5)


def _copies(X: Floats) -> Bools:
    """The columns that repeat an earlier one in other units. By rank, so no wild row decides."""
    from scipy.stats import rankdata

    scores = _standardized(rankdata(X, axis=0, nan_policy="omit") if X.size else X)
    alike = np.abs(scores.T @ scores) >= THRESHOLDS.copied_column * len(X)
    return np.tril(alike, -1).sum(axis=1) > 0


def _link_p_values(terms: Floats, column: Ints) -> Floats:
    """Of each term's strongest correlation with another column's, allowing for their number."""
    from scipy.special import ndtr

    scores, partners = _standardized(terms), slice(None, None, 1 + len(column) // MOST_PARTNERS)
    z = np.abs(scores.T @ scores[:, partners]) / np.sqrt(len(terms))
    z[column[:, None] == column[partners]] = 0
    return 2 * z.shape[1] * ndtr(-z.max(axis=1))


def _beyond_chance(p_values: Floats) -> Bools:
    """All but the largest set that passes for noise, one by one and together (Fisher's test).

    In a short table, real links are often too weak to prove alone.
    """
    from scipy.special import chdtrc

    order = np.argsort(-p_values, kind="stable")
    sums = -2 * np.log(np.maximum(p_values[order], 1e-300)).cumsum()
    together = np.empty(len(order))
    together[order] = chdtrc(2 * np.arange(1, len(order) + 1), sums)
    return np.minimum(p_values * len(order), together) < THRESHOLDS.idle_p


def _dips(values: Floats, p: float) -> bool:
    """A likelihood-ratio test of a histogram against the nearest one with a single mode."""
    from scipy.special import chdtri, rel_entr

    bins = 2 + int(2 * len(values) ** (1 / 3))
    counts = np.histogram(values, bins)[0].astype(float)
    expected = nearest_unimodal(np.arange(float(bins)), counts, peak=float(counts.argmax()))
    return bool(2 * rel_entr(counts, expected).sum() > chdtri(bins - 1, p))


def column_extents(X: Floats) -> Floats:
    """Gaps are passed over, and a column of nothing else has an extent of 0."""
    return np.nan_to_num(np.fmax.reduce(X, axis=0) - np.fmin.reduce(X, axis=0))


def _standardized(X: Floats) -> Floats:
    """A gap, and all of a constant column, becomes 0."""
    centered = np.nan_to_num(X - np.nansum(X, axis=0) / np.maximum((~np.isnan(X)).sum(axis=0), 1))
    return centered / np.maximum(centered.std(axis=0), 1e-300)
