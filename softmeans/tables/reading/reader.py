"""The steps from bytes to a Table, in order."""

import hashlib
from dataclasses import replace

import pandas as pd
import pyarrow as pa

from softmeans.tables.reading.archives import members_of, unpacked
from softmeans.tables.reading.exclusions import MIXED, category_columns, find_exclusions
from softmeans.tables.reading.formats import Format, format_of
from softmeans.tables.reading.forms import from_bytes, from_frame
from softmeans.tables.reading.limits import check_size
from softmeans.tables.reading.ordered import ranks_in, rating_orders
from softmeans.tables.reading.text import WESTERN
from softmeans.tables.reading.workbook import list_sheets
from softmeans.tables.table import Dialect, Table, TableError
from softmeans.tables.wording import all_quoted

GUESS_EVERYTHING = Dialect()


def read_table(
    data: bytes,
    name: str,
    dialect: Dialect = GUESS_EVERYTHING,
    *,
    legacy: str = WESTERN,
    to_cluster: bool = True,
) -> Table:
    """Read a file as it was saved. Fields of `dialect` that are set override the guesses.

    Text that is not Unicode is taken to be in the `legacy` code page. A table `to_cluster` is
    refused if it has nothing to cluster by.
    """
    check_size(len(data))
    if dialect.decimal not in (None, ".", ","):
        raise TableError("The decimal mark must be a point or a comma.", setting="decimal")
    notes: list[str] = []
    inside, member = unpacked(data, dialect.sheet, notes)
    if not inside or inside.isspace():
        raise TableError("The file is empty.")
    table = from_bytes(inside, replace(dialect, sheet=None) if member else dialect, legacy, notes)
    if member:  # The files of a zip are offered as its sheets.
        table = replace(
            table, dialect=replace(table.dialect, sheet=member), sheets=members_of(data)
        )
    table = _finished(table, name, _digest(data, (table.dialect, notes)), notes)
    setting = "sheet" if table.sheets else "separator" if table.dialect.separator else None
    return _usable(table, setting) if to_cluster else table


def read_frame(frame: pd.DataFrame, name: str, *, to_cluster: bool = True) -> Table:
    """Read a data frame as its file would be read. The index is not a column."""
    notes: list[str] = []
    table = from_frame(frame, GUESS_EVERYTHING, notes)
    table = _finished(table, name, _frame_digest(table.frame), notes)
    return _usable(table, setting=None) if to_cluster else table


def _finished(table: Table, name: str, digest: str, notes: list[str]) -> Table:
    frame, details, strays = table.frame, dict(table.details), {}
    for column, order in (orders := rating_orders(frame)).items():
        words, frame[column] = frame[column], ranks_in(frame[column], order)
        strays.update(dict.fromkeys(words[frame[column].isna()].dropna()))
        details[column] = replace(table.details_of(column), order=order)
    if orders:
        notes.append(f"The ratings in {all_quoted(orders)} were numbered in their order, from 1.")
    if strays:
        notes.append(f"Among the ratings, these count as missing: {all_quoted(strays)}.")
    declared = {column: why for column, why in table.excluded.items() if column not in orders}
    excluded = declared | find_exclusions(frame, table.original)
    pa.default_memory_pool().release_unused()  # Arrow would otherwise keep its scratch space
    return replace(
        table, name=name, digest=digest, excluded=excluded, notes=tuple(notes), details=details
    )


def _usable(table: Table, setting: str | None) -> Table:
    categories = category_columns(table.frame, table.excluded)
    numeric = any(dtype.kind in "if" for dtype in table.frame.dtypes)
    # A lone column of words is more often a file that was split wrongly.
    if not numeric and len(categories) < 2:
        raise _no_numbers(table.excluded, setting)
    if table.features or categories:
        return table
    advice = "No column looks like a measurement, so choose the columns to cluster."
    return replace(table, notes=(*table.notes, advice))


def table_from_frame(frame: pd.DataFrame, name: str) -> Table:
    """Wrap generated data. Every column is a feature, except the known labels in "group"."""
    frame = frame.reset_index(drop=True).rename(columns=str)
    excluded = {"group": "known labels"} if "group" in frame else {}
    return Table(name, _frame_digest(frame), frame, frame, excluded)


def sheet_names(data: bytes, name: str) -> tuple[str, ...]:
    """A workbook's sheets or a zip's files, to offer even when reading one fails."""
    try:
        if members := members_of(data):
            return members if len(members) > 1 else ()
        return list_sheets(data) if format_of(data) is Format.WORKBOOK else ()
    except TableError:
        return ()


def _no_numbers(excluded: dict[str, str], setting: str | None) -> TableError:
    message = "No column is numeric, and clustering needs numbers, or two columns of categories."
    if mixed := [name for name, reason in excluded.items() if reason == MIXED]:
        remedy = "replace them with numbers or clear them"
        message += f" Too many cells in {all_quoted(mixed)} hold text; {remedy}."
    elif setting:
        message += f" If the file has some, check the {setting} and the header row."
    return TableError(message, setting)


def _frame_digest(frame: pd.DataFrame) -> str:
    row_hashes = pd.util.hash_pandas_object(frame, index=False).to_numpy()
    return _digest(row_hashes.tobytes(), list(frame.dtypes.items()))


def _digest(data: bytes, settings: object) -> str:
    digest = hashlib.sha256(data)
    digest.update(repr(settings).encode())
    return digest.hexdigest()
