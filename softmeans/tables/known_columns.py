"""What a model remembers of a column: how it was written, and which values it held."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
import pyarrow as pa

from softmeans.tables.cells import ColumnKind, column_kind, numbers_in
from softmeans.tables.features import Feature
from softmeans.tables.reading.cells import MISSING_NUMBER, PADDING
from softmeans.tables.reading.dates import FORMATS
from softmeans.tables.reading.numbers import Numbers, read_numbers
from softmeans.tables.scaling import without_gaps
from softmeans.tables.table import Table

GLANCE = 1000  # rows, enough to see how a column is written
MOST_LEVELS = 100  # more would be a list of people or things
MARGIN = 0.25  # of a column's range: chance takes new rows a little beyond it


@dataclass(frozen=True)
class KnownColumn:
    name: str
    kind: ColumnKind
    decimal: str = "."
    percent: bool = False
    date_format: str | None = None
    levels: tuple[str | float, ...] | None = None  # of a category
    limits: tuple[float, float] | None = None  # of a number, after its log and with a margin
    order: tuple[str, ...] | None = None  # the words that its numbers stand for
    forced: bool = False  # whether its type was chosen against the guess

    def are_new(self, frame: pd.DataFrame, feature: Feature) -> np.ndarray:
        """Which of the frame's rows have a value unlike any that this column held."""
        values, cells = feature.read(frame), frame[self.name]
        if self.levels is not None:
            return ~np.isnan(values) & ~cells.isin(self.levels).to_numpy()
        low, high = self.limits or (-np.inf, np.inf)
        return (values < low) | (values > high)


def known_notation(table: Table, name: str) -> KnownColumn:
    details = table.details_of(name)
    column = KnownColumn(
        name, column_kind(table.frame[name]), order=details.order, forced=details.forced
    )
    if column.kind == "number":
        column = replace(
            column, decimal=_decimal_mark(table, name), percent=in_percent(table, name)
        )
    elif column.kind == "date":
        column = replace(column, date_format=_date_format(table, name))
    return column


def known_column(table: Table, feature: Feature) -> KnownColumn:
    """`feature` is any that was made of the column."""
    column, cells = known_notation(table, feature.column), table.frame[feature.column]
    if feature.level is not None:
        cells = cells.astype("str") if feature.kind == "text" else pd.Series(numbers_in(cells))
        levels = cells.dropna().unique()
        return replace(column, levels=tuple(sorted(levels)) if len(levels) <= MOST_LEVELS else None)
    if feature.turn or not len(values := without_gaps(feature.read(table.frame))):
        return column
    low, high = float(values.min()), float(values.max())
    return replace(column, limits=(low - MARGIN * (high - low), high + MARGIN * (high - low)))


def spelled_numbers(cells: pd.Series) -> Numbers | None:
    """Every way to read the cells as numbers, if they were saved as text."""
    if not isinstance(cells.dtype, pd.StringDtype):
        return None
    text = cells.str.strip(PADDING)
    return read_numbers(pa.chunked_array(pa.array(text.mask(text.isin(MISSING_NUMBER)))))


def as_text(cells: pd.Series) -> pd.Series:
    if not isinstance(cells.dtype, pd.StringDtype):
        cells = cells.map(lambda cell: f"{cell:.15g}" if isinstance(cell, float) else str(cell))
    return cells.astype("str").str.strip(PADDING)


def in_percent(table: Table, name: str) -> bool:
    cells = table.original[name].dropna().head(GLANCE)
    return any(isinstance(cell, str) and "%" in cell for cell in cells)


def _decimal_mark(table: Table, name: str) -> str:
    """The mark that this column was read with, which need not be its file's main one."""
    values = numbers_in(table.frame[name])
    marked = np.flatnonzero((values % 1 > 0) | (np.abs(values) >= 1000))[:GLANCE]
    numbers = spelled_numbers(table.original[name].iloc[marked]) if len(marked) else None
    if numbers and (numbers.proven_marks or len(numbers.readings) > 1):
        return max(numbers.readings, key=lambda m: np.sum(numbers.readings[m] == values[marked]))
    return table.dialect.decimal or "."


def _date_format(table: Table, name: str) -> str | None:
    dates = table.frame[name].dropna().drop_duplicates().head(GLANCE)
    written = as_text(table.original[name][dates.index])
    for form in FORMATS:
        try:
            if pd.to_datetime(written, format=form).eq(dates).all():
                return form
        except (ValueError, TypeError):
            continue
    return None
