"""How one column of a table becomes one or more features."""

from collections.abc import Sequence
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
    """A number, the indicator of one level of a category, or one coordinate on a circle."""

    column: str
    kind: ColumnKind
    codes: tuple[float, ...] = ()
    log: Log | None = None
    fences: tuple[float, float] | None = None  # after the log
    level: str | float | None = None  # the value that this feature indicates
    spread: float | None = None  # fixed in advance, instead of measured
    others: bool = False  # its category has values that no feature indicates
    turn: float | None = None  # of a circular column, which has two features
    is_sine: bool = False

    @property
    def name(self) -> str:
        if self.turn:
            return f"{self.column} ({'sine' if self.is_sine else 'cosine'})"
        if self.level is None:
            return self.column
        return f"{self.column} = {self.level:{'' if self.kind == 'text' else '.15g'}}"

    def read(self, frame: pd.DataFrame) -> np.ndarray:
        """Its value in every row, before capping, filling and scaling, with NaN for gaps."""
        cells = frame[self.column]
        if self.kind == "text":
            return np.where(cells.isna(), np.nan, cells.astype("str") == self.level)
        values = numbers_in(cells, self.codes)
        if self.turn:
            return (np.sin if self.is_sine else np.cos)(
                2 * np.pi * (values % self.turn) / self.turn
            )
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
    if turn := dict(recipe.cycles).get(column):
        # One spread for both keeps the circle round, and gives the pair one column's say.
        resultant = abs(np.exp(2j * np.pi * values / turn).mean()) if len(values) else 0
        cosine = Feature(
            column, "number", codes, spread=max(1 - resultant**2, 1e-12) ** 0.5, turn=turn
        )
        return [cosine, replace(cosine, is_sine=True)]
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


def with_angles(features: Sequence[Feature], values: np.ndarray) -> np.ndarray:
    """Points in the table's units, with a circle's two coordinates both replaced by its value."""
    values = values.copy()
    for j, feature in enumerate(features):
        if feature.turn and feature.is_sine:
            angle = np.arctan2(values[..., j], values[..., j - 1]) / (2 * np.pi)
            values[..., j] = values[..., j - 1] = (angle * feature.turn).round(10) % feature.turn
    return values
