"""The steps from bytes to a Table, in order."""

import hashlib
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
import pyarrow as pa

from softmeans.tables.reading.columns import as_text, type_columns
from softmeans.tables.reading.exclusions import DECLARED, MIXED, category_columns, find_exclusions
from softmeans.tables.reading.formats import Format, format_of
from softmeans.tables.reading.grid import Grid
from softmeans.tables.reading.layout import Layout, find_layout
from softmeans.tables.reading.limits import check_shape, check_size
from softmeans.tables.reading.names import distinct_names
from softmeans.tables.reading.parquet import read_parquet, simplified
from softmeans.tables.reading.text import read_text
from softmeans.tables.reading.totals import find_totals
from softmeans.tables.reading.workbook import list_sheets, read_sheet
from softmeans.tables.table import Dialect, Table, TableError
from softmeans.tables.wording import all_quoted

GUESS_EVERYTHING = Dialect()


@dataclass(frozen=True, eq=False)
class Contents:
    frame: pd.DataFrame
    original: pd.DataFrame
    dialect: Dialect
    sheets: tuple[str, ...] = ()


def read_table(
    data: bytes, name: str, dialect: Dialect = GUESS_EVERYTHING, *, to_cluster: bool = True
) -> Table:
    """Read a file as it was saved. Fields of `dialect` that are set override the guesses.

    A table `to_cluster` is refused if it has nothing to cluster by.
    """
    check_size(len(data))
    if not data or data.isspace():
        raise TableError("The file is empty.")
    if dialect.decimal not in (None, ".", ","):
        raise TableError("The decimal mark must be a point or a comma.", setting="decimal")

    notes: list[str] = []
    contents = READERS[format_of(data)](data, dialect, notes)
    table = _table(name, _digest(data, (contents.dialect, notes)), contents, notes)
    return _usable(table, "sheet" if table.sheets else "separator") if to_cluster else table


def read_frame(frame: pd.DataFrame, name: str, *, to_cluster: bool = True) -> Table:
    """Read a data frame as its file would be read. The index is not a column."""
    if frame.empty:
        raise TableError("The table is empty.")
    check_shape(*frame.shape)
    notes: list[str] = []
    names = distinct_names([str(label) for label in frame.columns], notes)
    original = frame.set_axis(names, axis="columns").reset_index(drop=True)
    columns = {name: _as_arrow(original[name]) for name in names}
    typed, decimal = type_columns(columns, Dialect(), _row_number, notes)
    contents = Contents(typed, original, Dialect(decimal=decimal))
    table = _table(name, _frame_digest(typed), contents, notes)
    table = _usable(table, setting=None) if to_cluster else table
    declared = dict.fromkeys(original.select_dtypes("category").columns, DECLARED)
    return replace(table, excluded=declared | table.excluded)


def _table(name: str, digest: str, contents: Contents, notes: list[str]) -> Table:
    excluded = find_exclusions(contents.frame, contents.original)
    pa.default_memory_pool().release_unused()  # Arrow would otherwise keep its scratch space
    return Table(name, digest, excluded=excluded, notes=tuple(notes), **vars(contents))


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
    """A workbook's sheets, to offer even when reading one fails. Empty for any other file."""
    try:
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


def _from_text(data: bytes, dialect: Dialect, notes: list[str]) -> Contents:
    grid, found = read_text(data, dialect, notes)
    found = replace(found, header_row=dialect.header_row, decimal=dialect.decimal)
    frame, layout, found = _from_grid(grid, found, notes)
    original = {name: as_text(cells) for name, cells in layout.cells(grid).items()}
    decimal = found.decimal or "."
    return Contents(frame, pd.DataFrame(original, copy=False), replace(found, decimal=decimal))


def _from_workbook(data: bytes, dialect: Dialect, notes: list[str]) -> Contents:
    sheet = read_sheet(data, dialect.sheet, notes)
    found = Dialect(sheet=sheet.name, header_row=dialect.header_row, decimal=dialect.decimal)
    frame, layout, found = _from_grid(sheet.grid, found, notes)
    if found.decimal == ".":  # true numbers have no mark
        found = replace(found, decimal=dialect.decimal)
    return Contents(frame, sheet.original(layout.rows, layout.columns), found, sheet.siblings)


def _from_parquet(data: bytes, dialect: Dialect, notes: list[str]) -> Contents:
    table = read_parquet(data)
    notes.append("Read as Parquet.")
    table = table.rename_columns(distinct_names(table.column_names, notes))
    columns = {name: simplified(table[name]) for name in table.column_names}
    asked = Dialect(decimal=dialect.decimal)
    frame, decimal = type_columns(columns, asked, _row_number, notes)
    original = table.to_pandas(ignore_metadata=True, integer_object_nulls=True)
    return Contents(frame, original, Dialect(decimal=decimal))


READERS = {Format.TEXT: _from_text, Format.WORKBOOK: _from_workbook, Format.PARQUET: _from_parquet}


def _from_grid(
    grid: Grid, dialect: Dialect, notes: list[str]
) -> tuple[pd.DataFrame, Layout, Dialect]:
    layout = find_layout(grid, dialect.header_row, notes)
    frame, decimal, remarks = _type_cells(grid, layout, dialect)
    totals = find_totals(frame, layout.cells(grid))
    if totals.any():
        notes.append(f"Left out {grid.cite(layout.rows[totals])}, which other rows add up to.")
        layout = replace(layout, rows=layout.rows[~totals])
        frame, decimal, remarks = _type_cells(grid, layout, dialect)  # their labels skewed types
    notes += remarks
    return frame, layout, replace(dialect, header_row=layout.header_row, decimal=decimal)


def _type_cells(
    grid: Grid, layout: Layout, dialect: Dialect
) -> tuple[pd.DataFrame, str | None, list[str]]:
    columns = layout.cells(grid)
    remarks: list[str] = []
    frame, mark = type_columns(columns, dialect, lambda row: grid.place(layout.rows[row]), remarks)
    return frame, mark, remarks


def _as_arrow(cells: pd.Series) -> pa.ChunkedArray:
    """Numbers and dates keep their types. All else is read as the text of a file is."""
    if cells.dtype.kind == "f" or isinstance(cells.dtype, pd.SparseDtype):
        cells = pd.Series(cells.to_numpy("float64", na_value=np.nan))
    elif cells.dtype.kind not in "iuM":
        cells = cells.astype("str")
    return simplified(pa.chunked_array(pa.array(cells)))


def _row_number(row: int) -> str:
    return f"row {row + 1}"


def _frame_digest(frame: pd.DataFrame) -> str:
    row_hashes = pd.util.hash_pandas_object(frame, index=False).to_numpy()
    return _digest(row_hashes.tobytes(), list(frame.dtypes.items()))


def _digest(data: bytes, settings: object) -> str:
    digest = hashlib.sha256(data)
    digest.update(repr(settings).encode())
    return digest.hexdigest()
