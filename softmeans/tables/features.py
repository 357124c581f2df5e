"""How one column of a table becomes one or more features."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from softmeans.tables.anomalies import fences
from softmeans.tables.cells import ColumnKind, column_kind, numbers_in
from softmeans.tables.recipe import Recipe
from softmeans.tables.scaling import Log, without_gaps

MAX_LEVELS = 12


@dataclass(frozen=True)
class Feature:
    column: str
    kind: ColumnKind
    codes: tuple[float, ...] = ()
    log: Log | None = None
    fences: tuple[float, float] | None = None  # after the log
    level: str | None = None  # for text: the value that this feature indicates
    spread: float | None = None  # fixed in advance, instead of measured

    @property
    def name(self) -> str:
        return self.column if self.level is None else f"{self.column} = {self.level}"

    def read(self, frame: pd.DataFrame) -> np.ndarray:
        """Its value in every row, before filling and scaling, with NaN for gaps."""
        cells = frame[self.column]
        if self.kind == "text":
            return np.where(cells.isna(), np.nan, cells.astype("str") == self.level)
        values = numbers_in(cells, self.codes)
        return self.log.apply(values) if self.log else values


def features_of(cells: pd.Series, recipe: Recipe) -> list[Feature]:
    column, kind = str(cells.name), column_kind(cells)
    if kind == "text":
        return _indicators(cells)
    codes = recipe.codes_in(column)
    values = without_gaps(numbers_in(cells, codes))
    log = Log.fit(values) if column in recipe.log and kind == "number" else None
    limits = fences(log.apply(values) if log else values) if column in recipe.trim else None
    return [Feature(column, kind, codes, log, limits)]


def _indicators(cells: pd.Series) -> list[Feature]:
    """One for each common value, scaled to put two different values 2 apart.

    Standardising them instead would turn every rare value into a far outlier.
    """
    levels = cells.astype("str").value_counts().index[:MAX_LEVELS].tolist() or [""]
    if len(levels) <= 2:
        return [Feature(str(cells.name), "text", level=levels[0], spread=0.5)]
    return [Feature(str(cells.name), "text", level=level, spread=0.5**0.5) for level in levels]
