"""The columns that describe the clusters, whether or not they were clustered by."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from softmeans.results.analysis import Analysis
from softmeans.tables.cells import column_kind, numbers_in
from softmeans.tables.column_settings import IGNORE, settings_of
from softmeans.tables.features import MAX_LEVELS
from softmeans.tables.recipe import MOST_COLUMNS

OTHERS = "any other"


@dataclass(frozen=True, eq=False)
class Column:
    """Its values in the rows that are in a cluster and have one."""

    name: str
    kind: Literal["number", "date", "circular", "category"]
    values: np.ndarray  # for a category, places in `levels`
    labels: np.ndarray
    known: np.ndarray  # for each row of X, whether it is among these
    levels: tuple[str, ...] = ()
    turn: float = 0.0


def describing_columns(analysis: Analysis) -> Iterator[Column]:
    """Those clustered by, then the first thousand others. Names and remarks describe nothing."""
    table, recipe = analysis.prepared.table, analysis.prepared.recipe
    clustered = set(recipe.columns)
    others = [name for name in table.frame.columns if name not in clustered][:MOST_COLUMNS]
    for name in (*recipe.columns, *others):
        cells = table.frame[name]
        if name not in clustered and name not in recipe.described:
            is_remark = column_kind(cells) == "text" and 2 * cells.nunique() > cells.count()
            if is_remark or settings_of(table, recipe, name).role == IGNORE:
                continue
        if len((column := column_of(analysis, name)).values):
            yield column


def column_of(analysis: Analysis, name: str) -> Column:
    prepared, labels = analysis.prepared, analysis.fit.labels
    cells, recipe = prepared.table.frame[name], prepared.recipe
    if (kind := column_kind(cells)) == "text":
        words = cells.iloc[prepared.rows]
        known = words.notna().to_numpy() & (labels >= 0)
        return _category(name, words[known].astype("str"), labels, known)
    values = numbers_in(cells, recipe.codes_in(name))[prepared.rows]
    known = ~np.isnan(values) & (labels >= 0)
    values = values[known]
    if turn := dict(recipe.cycles).get(name):
        return Column(name, "circular", values % turn, labels[known], known, turn=turn)
    is_flag = name not in recipe.columns and bool(((values == 0) | (values == 1)).all())
    if kind == "number" and (is_flag or name in recipe.categories):
        return _category(name, pd.Series(values), labels, known)
    return Column(name, "date" if kind == "date" else "number", values, labels[known], known)


def _category(name: str, values: pd.Series, labels: np.ndarray, known: np.ndarray) -> Column:
    """The commonest levels in their own order, and then the rest as one."""
    counts = values.value_counts()
    common = counts.index[:MAX_LEVELS].sort_values()
    places = common.get_indexer(pd.Index(values))
    levels = [level if isinstance(level, str) else f"{level:.15g}" for level in common]
    levels += [OTHERS] * (len(counts) > MAX_LEVELS)
    places = np.where(places < 0, MAX_LEVELS, places)
    return Column(name, "category", places, labels[known], known, tuple(levels))
