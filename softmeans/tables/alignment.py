"""A second table's columns, read the way the first table's were.

A short file holds little evidence: alone, it cannot tell 1.200 from 1,2 or grade "1" from a number.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace

import pandas as pd

from softmeans.tables.cells import column_kind
from softmeans.tables.known_columns import KnownColumn, as_text, in_percent, spelled_numbers
from softmeans.tables.reading.ordered import ranks_in
from softmeans.tables.retyping import forced, written
from softmeans.tables.table import Table, TableError
from softmeans.tables.wording import all_quoted, quoted

EMPTY_TYPES = {"number": "float64", "date": "datetime64[s]", "text": "str"}


def aligned(other: Table, columns: Sequence[KnownColumn], decimal: str | None) -> Table:
    """The other table, with each of `columns` under its known name and type.

    `decimal` is the first file's mark. It settles doubts, unless `other` proves another.
    """
    twins = twins_in(other, [column.name for column in columns])
    if absent := [name for name, twin in twins.items() if not twin]:
        raise TableError(
            f"{quoted(other.name)} lacks {all_quoted(absent)}, which the clusters are built on. "
            f"Its columns are {all_quoted(list(other.frame.columns))}. Check the names."
        )
    numbers = {
        column.name: spelled_numbers(other.original[twins[column.name]])
        for column in columns
        if column.kind == "number"
    }
    proven = {mark for found in numbers.values() if found for mark in found.proven_marks}
    same_custom = decimal and (not proven or decimal in proven)

    frame = other.frame.copy(deep=False)
    for column in columns:
        twin, found = twins[column.name], numbers.get(column.name)
        if other.frame[twin].isna().all():
            frame[column.name] = pd.Series(index=frame.index, dtype=EMPTY_TYPES[column.kind])
            continue
        cells = _retyped(other, twin, column)
        if same_custom and found and len(found.readings) > 1 and not column.order:
            cells = pd.Series(found.readings[column.decimal])
        _check(cells, column, other, twin)
        frame[column.name] = cells
    return replace(other, frame=frame)


def twins_in(other: Table, names: Iterable[str]) -> dict[str, str]:
    """Each name as `other` spells it, or "" if it has no such column."""
    loosely = {name.strip().casefold(): name for name in other.frame.columns}
    return {
        name: name if name in other.frame else loosely.get(name.strip().casefold(), "")
        for name in names
    }


def _retyped(other: Table, twin: str, column: KnownColumn) -> pd.Series:
    cells = other.frame[twin]
    if column.order:
        ranks = ranks_in(written(other, twin), column.order)
        return cells if ranks.isna().all() and not other.details_of(twin).order else ranks
    if column.kind == "text":
        levels = [str(level) for level in column.levels or ()]
        text = as_text(other.original[twin])
        is_na = text == "NA"  # a word or a gap, as it was in the first table
        return _spelled_as(
            text.mask((cells.isna() & ~is_na) | (is_na & ("NA" not in levels))), levels
        )
    if column.date_format and column_kind(cells) == "text":
        with suppress(ValueError):
            return pd.to_datetime(cells, format=column.date_format)
    return forced(other, twin, column.kind) if column.forced else cells


def _spelled_as(cells: pd.Series, levels: list[str]) -> pd.Series:
    """So that "NORTH" is still "North"."""
    loosely = {level.casefold(): level for level in levels}
    if len(unknown := cells[~cells.isin(levels)].dropna()) and levels:
        return unknown.str.casefold().map(loosely).reindex(cells.index).fillna(cells).astype("str")
    return cells


def _check(cells: pd.Series, column: KnownColumn, other: Table, twin: str) -> None:
    if column_kind(cells) != column.kind:
        raise TableError(
            f"{quoted(column.name)} holds {column.kind}s in the first file, but could not be read "
            f"as {column.kind}s in {quoted(other.name)}. Write it the same way in both."
        )
    if column.kind == "number" and column.percent != in_percent(other, twin):
        raise TableError(
            f"{quoted(column.name)} has percent signs in only one of the two files, so its numbers "
            "may be 100 times apart. Write it the same way in both."
        )
