"""A second table's columns, read the way the first table's were.

A short file holds little evidence: alone, it cannot tell 1.200 from 1,2 or grade "1" from a number.
"""

from collections.abc import Sequence

import numpy as np
import pandas as pd
import pyarrow as pa

from softmeans.tables.cells import column_kind, numbers_in
from softmeans.tables.reading.cells import MISSING_NUMBER, PADDING
from softmeans.tables.reading.dates import FORMATS
from softmeans.tables.reading.numbers import Numbers, read_numbers
from softmeans.tables.table import Table, TableError
from softmeans.tables.wording import all_quoted, quoted

GLANCE = 1000  # rows, enough to see how a column is written


def aligned(other: Table, first: Table, columns: Sequence[str]) -> pd.DataFrame:
    """The frame of `other`, with each of `columns` under the first table's name and type."""
    twins = _twins(other, columns)
    numbers = {
        name: _spelled_numbers(other.original[twin])
        for name, twin in twins.items()
        if column_kind(first.frame[name]) == "number"
    }
    proven = {mark for column in numbers.values() if column for mark in column.proven_marks}
    same_custom = first.dialect.decimal and (not proven or first.dialect.decimal in proven)

    frame = other.frame.copy(deep=False)
    for name, twin in twins.items():
        kind, cells = column_kind(first.frame[name]), other.frame[twin]
        if kind == "text" and column_kind(cells) != "text":
            cells = _as_text(other.original[twin]).mask(cells.isna())
        elif kind == "date" and column_kind(cells) == "text":
            cells = _as_dates(cells, first, name)
        elif same_custom and (column := numbers.get(name)) and len(column.readings) > 1:
            cells = pd.Series(column.readings[_decimal_mark(first, name)])

        if column_kind(cells) != kind:
            raise TableError(
                f"{quoted(name)} holds {kind}s in the first file, but could not be read as "
                f"{kind}s in {quoted(other.name)}. Write it the same way in both."
            )
        if kind == "number" and _in_percent(first, name) != _in_percent(other, twin):
            raise TableError(
                f"{quoted(name)} has percent signs in only one of the two files, so its numbers "
                "may be 100 times apart. Write it the same way in both."
            )
        frame[name] = cells
    return frame


def _twins(other: Table, columns: Sequence[str]) -> dict[str, str]:
    loosely = {name.strip().casefold(): name for name in other.frame.columns}
    twins = {
        name: name if name in other.frame else loosely.get(name.strip().casefold(), "")
        for name in columns
    }
    if absent := [name for name, twin in twins.items() if not twin]:
        raise TableError(
            f"{quoted(other.name)} lacks {all_quoted(absent)}, which the clusters are built on. "
            f"Its columns are {all_quoted(list(other.frame.columns))}. Check the names."
        )
    return twins


def _spelled_numbers(cells: pd.Series) -> Numbers | None:
    """Every way to read the cells as numbers, if they were saved as text."""
    if not isinstance(cells.dtype, pd.StringDtype):
        return None
    text = cells.str.strip(PADDING)
    return read_numbers(pa.chunked_array(pa.array(text.mask(text.isin(MISSING_NUMBER)))))


def _decimal_mark(table: Table, name: str) -> str:
    """The mark that this column was read with, which need not be its file's main one."""
    numbers, values = _spelled_numbers(table.original[name]), numbers_in(table.frame[name])
    if numbers and (numbers.proven_marks or len(numbers.readings) > 1):
        return max(numbers.readings, key=lambda mark: np.sum(numbers.readings[mark] == values))
    return table.dialect.decimal or "."


def _as_text(cells: pd.Series) -> pd.Series:
    if not isinstance(cells.dtype, pd.StringDtype):
        cells = cells.map(lambda cell: f"{cell:.15g}" if isinstance(cell, float) else str(cell))
    return cells.str.strip(PADDING)


def _as_dates(cells: pd.Series, first: Table, name: str) -> pd.Series:
    """Read in the first table's order of day and month; unchanged if that does not fit."""
    dates = first.frame[name].dropna()
    written = _as_text(first.original[name][dates.index])
    for form in FORMATS:
        try:
            if pd.to_datetime(written, format=form).eq(dates).all():
                return pd.to_datetime(cells, format=form)
        except ValueError:
            continue
    return cells


def _in_percent(table: Table, name: str) -> bool:
    cells = table.original[name].dropna().head(GLANCE)
    return any(isinstance(cell, str) and "%" in cell for cell in cells)
