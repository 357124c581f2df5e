"""The steps from bytes to a Table, in order."""

import hashlib
from dataclasses import replace

import numpy as np
import pandas as pd
import pyarrow as pa

from softmeans.tables.reading.archives import members_of, unpacked
from softmeans.tables.reading.cell_tables import read_cells
from softmeans.tables.reading.columns import type_columns
from softmeans.tables.reading.exclusions import DECLARED, MIXED, category_columns, find_exclusions
from softmeans.tables.reading.formats import Format, format_of
from softmeans.tables.reading.limits import check_shape, check_size
from softmeans.tables.reading.names import distinct_names
from softmeans.tables.reading.ordered import ranks_in, rating_orders
from softmeans.tables.reading.packages import read_package
from softmeans.tables.reading.parquet import read_parquet, simplified
from softmeans.tables.reading.records import read_arff, read_json
from softmeans.tables.reading.text import WESTERN, as_utf8, legacy_words, read_text
from softmeans.tables.reading.workbook import list_sheets, read_sheet
from softmeans.tables.table import Details, Dialect, Table, TableError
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
    table = _from_bytes(inside, replace(dialect, sheet=None) if member else dialect, legacy, notes)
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
    table = _from_frame(frame, GUESS_EVERYTHING, notes)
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


def _from_bytes(data: bytes, dialect: Dialect, legacy: str, notes: list[str]) -> Table:
    """A table that still lacks its name, its digest and its notes."""
    match form := format_of(data):
        case Format.WORKBOOK:
            return _from_workbook(data, dialect, notes)
        case Format.PARQUET:
            return _from_parquet(data, dialect, notes)
        case Format.SPSS | Format.STATA:
            values, shown, details = read_package(
                data, "SPSS" if form is Format.SPSS else "Stata", notes
            )
            return replace(_from_frame(values, dialect, notes), original=shown, details=details)
    text, encoding = as_utf8(data, dialect.encoding, legacy)
    if words := legacy_words(text, encoding):
        notes.append(f"The file is not Unicode, so check the letters of {all_quoted(words)}.")
    if form is Format.TEXT:
        table = _from_text(text, replace(dialect, encoding=encoding), notes)
    else:
        table = _from_frame(
            (read_json if form is Format.JSON else read_arff)(text, notes), dialect, notes
        )
    alternatives = replace(table.alternatives, legacy_words=words)
    return replace(
        table, dialect=replace(table.dialect, encoding=encoding), alternatives=alternatives
    )


def _from_text(text: bytes, dialect: Dialect, notes: list[str]) -> Table:
    grid, separator = read_text(text, str(dialect.encoding), dialect, notes)
    read = read_cells(grid, replace(dialect, sheet=None, separator=separator), notes)
    original = pa.table(read.layout.cells(grid)).to_pandas()
    found = replace(read.dialect, decimal=read.dialect.decimal or ".")
    return Table("", "", read.frame, original, dialect=found, alternatives=read.alternatives)


def _from_workbook(data: bytes, dialect: Dialect, notes: list[str]) -> Table:
    sheet = read_sheet(data, dialect.sheet, notes)
    asked = replace(dialect, sheet=sheet.name, encoding=None, separator=None)
    read = read_cells(sheet.grid, asked, notes, sheet.hidden_rows)
    found, columns = read.dialect, read.layout.columns
    if found.decimal == ".":  # true numbers have no mark
        found = replace(found, decimal=dialect.decimal)
    return Table(
        "",
        "",
        read.frame,
        sheet.original(read.layout.rows, columns),
        dialect=found,
        sheets=sheet.siblings,
        details={
            name: Details(number_format=sheet.formats[at])
            for name, at in columns.items()
            if at in sheet.formats
        },
        alternatives=read.alternatives,
    )


def _from_parquet(data: bytes, dialect: Dialect, notes: list[str]) -> Table:
    table = read_parquet(data)
    notes.append("Read as Parquet.")
    table = table.rename_columns(distinct_names(table.column_names, notes))
    columns = {name: simplified(table[name]) for name in table.column_names}
    frame, decimal = type_columns(columns, Dialect(decimal=dialect.decimal), _row_number, notes)
    original = table.to_pandas(ignore_metadata=True, integer_object_nulls=True)
    return Table("", "", frame, original, dialect=Dialect(decimal=decimal))


def _from_frame(frame: pd.DataFrame, dialect: Dialect, notes: list[str]) -> Table:
    if frame.empty:
        raise TableError("The table is empty.")
    check_shape(*frame.shape)
    names = distinct_names([str(label) for label in frame.columns], notes)
    original = frame.set_axis(names, axis="columns").reset_index(drop=True)
    columns = {name: _as_arrow(original[name]) for name in names}
    typed, decimal = type_columns(columns, Dialect(decimal=dialect.decimal), _row_number, notes)
    declared = dict.fromkeys(original.select_dtypes("category").columns, DECLARED)
    return Table("", "", typed, original, declared, dialect=Dialect(decimal=decimal))


def _as_arrow(cells: pd.Series) -> pa.ChunkedArray:
    """Numbers and dates keep their types. All else is read as the text of a file is."""
    if cells.dtype.kind == "f" or isinstance(cells.dtype, pd.SparseDtype):
        cells = pd.Series(cells.to_numpy("float64", na_value=np.nan))
    elif cells.dtype.kind not in "iuMm":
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
