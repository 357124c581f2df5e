"""Each form of file, as a typed table that still lacks its name, its digest and its notes."""

from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd
import pyarrow as pa

from softmeans.tables.reading.cell_tables import read_cells
from softmeans.tables.reading.columns import type_columns
from softmeans.tables.reading.exclusions import DECLARED
from softmeans.tables.reading.formats import Format, format_of
from softmeans.tables.reading.limits import check_shape
from softmeans.tables.reading.names import distinct_names
from softmeans.tables.reading.packages import read_package
from softmeans.tables.reading.parquet import read_parquet, simplified
from softmeans.tables.reading.records import read_arff, read_json
from softmeans.tables.reading.text import as_utf8, legacy_words, read_text
from softmeans.tables.reading.workbook import read_sheet
from softmeans.tables.table import Details, Dialect, Table, TableError
from softmeans.tables.wording import all_quoted

RECORD_READERS = {Format.JSON: read_json, Format.ARFF: read_arff}

_unnamed = partial(Table, "", "")


def from_bytes(data: bytes, dialect: Dialect, legacy: str, notes: list[str]) -> Table:
    match form := format_of(data):
        case Format.WORKBOOK:
            return _from_workbook(data, dialect, notes)
        case Format.PARQUET:
            return _from_parquet(data, dialect, notes)
        case Format.SPSS | Format.STATA:
            package = "SPSS" if form is Format.SPSS else "Stata"
            values, shown, details = read_package(data, package, notes)
            return replace(from_frame(values, dialect, notes), original=shown, details=details)
    text, encoding = as_utf8(data, dialect.encoding, legacy)
    if words := legacy_words(text, encoding):
        notes.append(f"The file is not Unicode, so check the letters of {all_quoted(words)}.")
    if read_records := RECORD_READERS.get(format_of(text)):
        table = from_frame(read_records(text, notes), dialect, notes)
    else:
        table = _from_text(text, replace(dialect, encoding=encoding), notes)
    alternatives = replace(table.alternatives, legacy_words=words)
    return replace(
        table, dialect=replace(table.dialect, encoding=encoding), alternatives=alternatives
    )


def _from_text(text: bytes, dialect: Dialect, notes: list[str]) -> Table:
    grid, separator = read_text(text, str(dialect.encoding), dialect, notes)
    read = read_cells(grid, replace(dialect, sheet=None, separator=separator), notes)
    original = pa.table(read.layout.cells(grid)).to_pandas()
    found = replace(read.dialect, decimal=read.dialect.decimal or ".")
    return _unnamed(read.frame, original, dialect=found, alternatives=read.alternatives)


def _from_workbook(data: bytes, dialect: Dialect, notes: list[str]) -> Table:
    sheet = read_sheet(data, dialect.sheet, notes)
    asked = replace(dialect, sheet=sheet.name, encoding=None, separator=None)
    read = read_cells(sheet.grid, asked, notes, sheet.hidden_rows)
    found, columns = read.dialect, read.layout.columns
    if found.decimal == ".":  # true numbers have no mark
        found = replace(found, decimal=dialect.decimal)
    return _unnamed(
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
    return _unnamed(frame, original, dialect=Dialect(decimal=decimal))


def from_frame(frame: pd.DataFrame, dialect: Dialect, notes: list[str]) -> Table:
    if frame.empty:
        raise TableError("The table is empty.")
    check_shape(*frame.shape)
    names = distinct_names([str(label) for label in frame.columns], notes)
    original = frame.set_axis(names, axis="columns").reset_index(drop=True)
    columns = {name: _as_arrow(original[name]) for name in names}
    typed, decimal = type_columns(columns, Dialect(decimal=dialect.decimal), _row_number, notes)
    declared = dict.fromkeys(original.select_dtypes("category").columns, DECLARED)
    return _unnamed(typed, original, declared, dialect=Dialect(decimal=decimal))


def _as_arrow(cells: pd.Series) -> pa.ChunkedArray:
    """Numbers and dates keep their types. All else is read as the text of a file is."""
    if cells.dtype.kind == "f" or isinstance(cells.dtype, pd.SparseDtype):
        cells = pd.Series(cells.to_numpy("float64", na_value=np.nan))
    elif cells.dtype.kind not in "iuMm":
        cells = cells.astype("str")
    return simplified(pa.chunked_array(pa.array(cells)))


def _row_number(row: int) -> str:
    return f"row {row + 1}"
