"""The recipe that a table starts with. The Data page shows each choice, and can undo it."""

from dataclasses import replace

import numpy as np

from softmeans.tables.anomalies import HEAVY_SKEW, certain_codes, fences, skewness
from softmeans.tables.cells import blank_cells, column_kind, numbers_in
from softmeans.tables.reading.exclusions import category_columns, names_labels
from softmeans.tables.recipe import MOST_COLUMNS, TOO_MANY, Recipe
from softmeans.tables.scaling import Log, without_gaps
from softmeans.tables.shaping import shaped
from softmeans.tables.steps import Steps
from softmeans.tables.table import Table

SAMPLE = 50_000  # values, which is plenty to judge a skew by


def default_recipe(source: Table, steps: Steps = Steps()) -> Recipe:
    """Standardised, with every row kept, long tails logged and wild values pulled in."""
    table = shaped(source, steps)
    frame, measured = table.frame, _most_varied(table)
    categories = [c for c in category_columns(frame, table.excluded) if not names_labels(c)]
    chosen = {*measured, *(categories if len(categories) >= len(measured) else ())}
    codes: list[tuple[str, float]] = []
    gaps, logged, capped, coded = {}, [], [], []
    for name in filter(chosen.__contains__, frame.columns):
        found = []
        if name in measured and column_kind(frame[name]) == "number":
            found = certain_codes(without_gaps(numbers_in(frame[name])))
            values = without_gaps(numbers_in(frame[name], found))
            if _has_two_values(values):
                coded.append(name)
            elif log_would_help(values):
                logged.append(name)
                values = Log.fit(values).apply(values)
            if name not in coded and are_wild(values).any():
                capped.append(name)
        elif column_kind(frame[name]) == "number":
            coded.append(name)
        codes += [(name, code) for code in found]
        gaps[name] = blank_cells(frame[name], found).mean()

    dense = tuple(name for name, share in gaps.items() if share <= TOO_MANY) or tuple(gaps)
    recipe = Recipe(dense, log=tuple(logged), missing="keep", codes=tuple(codes))
    return replace(recipe, cap=tuple(capped), categories=tuple(coded), steps=steps)


def _most_varied(table: Table) -> set[str]:
    """So many columns share one unit, as genes do, and most of them are idle."""
    names = table.features
    if len(names) <= MOST_COLUMNS:
        return set(names)
    variances = np.nanvar(table.frame[names].to_numpy(float), axis=0)
    return {names[j] for j in np.argsort(-variances, kind="stable")[:MOST_COLUMNS]}


def are_wild(values: np.ndarray) -> np.ndarray:
    low, high = fences(values)
    return (values < low) | (values > high)


def log_would_help(values: np.ndarray) -> bool:
    if len(values) > SAMPLE:
        values = np.random.default_rng(0).choice(values, SAMPLE)
    values = values[~are_wild(values)]
    skew = skewness(values)
    if skew <= HEAVY_SKEW:
        return False
    # A small far cluster raises the skew too, but leaves the other rows symmetrical.
    low, median, high = np.quantile(values, [0.1, 0.5, 0.9])
    lopsided = high - median >= 1.5 * (median - low)
    return lopsided and abs(skewness(Log.fit(values).apply(values))) < skew


def _has_two_values(values: np.ndarray) -> bool:
    return bool(len(values)) and not np.any((values.min() < values) & (values < values.max()))
