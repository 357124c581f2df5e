"""How one column of a table becomes one or more features."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from softmeans.tables.anomalies import fences
from softmeans.tables.cells import ColumnKind, column_kind, numbers_in
from softmeans.tables.recipe import Recipe
from softmeans.tables.scaling import Log, without_gaps

MAX_LEVELS = 12


@dataclass(frozen=True)
class Feature:
    """A number, or the indicator of one level of a category."""

    column: str
    kind: ColumnKind
    codes: tuple[float, ...] = ()
    log: Log | None = None
    fences: tuple[float, float] | None = None  # after the log
    level: str | float | None = None  # the value that this feature indicates
    spread: float | None = None  # fixed in advance, instead of measured
    others: bool = False  # its category has values that no feature indicates

    @property
    def name(self) -> str:
        if self.level is None:
            return self.column
        return f"{self.column} = {self.level:{'' if self.kind == 'text' else '.15g'}}"

    def read(self, frame: pd.DataFrame) -> np.ndarray:
        """Its value in every row, before capping, filling and scaling, with NaN for gaps."""
        cells = frame[self.column]
        if self.kind == "text":
            return np.where(cells.isna(), np.nan, cells.astype("str") == self.level)
        values = numbers_in(cells, self.codes)
        if self.level is not None:
            return np.where(np.isnan(values), np.nan, values == self.level)
        return self.log.apply(values) if self.log else values

    def are_wild(self, values: np.ndarray) -> np.ndarray:
        low, high = self.fences or (-np.inf, np.inf)
        return (values < low) | (values > high)

    def capped(self, values: np.ndarray) -> np.ndarray:
        return values.clip(*self.fences) if self.fences else values


def features_of(cells: pd.Series, recipe: Recipe) -> list[Feature]:
    column, kind = str(cells.name), column_kind(cells)
    if kind == "text":
        return _indicators(Feature(column, kind), cells.astype("str"))
    codes = recipe.codes_in(column)
    values = without_gaps(numbers_in(cells, codes))
    if column in recipe.categories and kind == "number":
        return _indicators(Feature(column, kind, codes), pd.Series(values))
    log = Log.fit(values) if column in recipe.log and kind == "number" else None
    fenced = column in (*recipe.trim, *recipe.cap)
    limits = fences(log.apply(values) if log else values) if fenced else None
    return [Feature(column, kind, codes, log, limits if limits and limits[1] < np.inf else None)]


def _indicators(whole: Feature, values: pd.Series) -> list[Feature]:
    """One for each common value, scaled to put two different values 2 apart.

    Standardising them instead would turn every rare value into a far outlier.
    """
    levels = values.value_counts().index.tolist() or ["" if whole.kind == "text" else 0.0]
    if len(levels) <= 2:
        level = levels[0] if whole.kind == "text" else max(levels)  # a flag's 1, not its 0
        return [replace(whole, level=level, spread=0.5, others=True)]
    each = replace(whole, spread=0.5**0.5, others=len(levels) > MAX_LEVELS)
    return [replace(each, level=level) for level in levels[:MAX_LEVELS]]
