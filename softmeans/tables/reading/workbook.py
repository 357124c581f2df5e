"""Spreadsheets: choose the sheet, and lay its cells out as a grid."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta

import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.typing import NDArray
from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from softmeans.tables.reading.cells import CellKind, cell_kind
from softmeans.tables.reading.grid import Grid
from softmeans.tables.reading.limits import (
    check_shape,
    check_unpacked_size,
)
from softmeans.tables.reading.sheet_xml import SheetXml
from softmeans.tables.reading.strings import STRING, Indices
from softmeans.tables.table import TableError
from softmeans.tables.wording import all_quoted, quoted

SAMPLE_ROWS = 60
CONVINCING_ROWS = 10  # of numbers; a cover sheet or a summary has fewer


@dataclass(frozen=True, eq=False)
class Sheet:
    name: str
    siblings: tuple[str, ...]  # every sheet's name, this one's too
    grid: Grid
    values: NDArray[np.object_]  # the same cells, as the workbook types them
    hidden_rows: list[int]
    formats: dict[int, str | int]  # of numbers, by column of the grid

    def original(self, rows: Indices, columns: dict[str, int]) -> pd.DataFrame:
        cells = {name: self.values[rows, column] for name, column in columns.items()}
        return pd.DataFrame(cells).infer_objects()


def list_sheets(data: bytes) -> tuple[str, ...]:
    with _opened(data) as (workbook, _):
        return _worksheets(workbook)


def read_sheet(data: bytes, name: str | None, notes: list[str]) -> Sheet:
    with _opened(data) as (workbook, xml):
        names = _worksheets(workbook)
        if name is not None and name not in names:
            raise TableError(f"The workbook has no sheet named {quoted(name)}.", setting="sheet")
        sheet = _likeliest_sheet(workbook, xml) if name is None else _load(workbook, xml, name)
        hidden, formats = xml.hidden_rows(sheet.name), xml.number_formats(sheet.name)

    if sheet.start is None:
        raise TableError(f"The sheet {quoted(sheet.name)} is empty.", setting="sheet")
    check_shape(sheet.height, sheet.width)
    others = [other for other in names if other != sheet.name]
    unread = f", and not {all_quoted(others)}" if others else ""
    notes.append(f"Read the sheet {quoted(sheet.name)}{unread}.")

    rows = sheet.to_python(preserve_errors=True, empty_as_none=True)
    values = np.frompyfunc(_plain, 1, 1)(np.array(rows, dtype=object))
    columns = [pa.array(map(_as_text, column), STRING, size=len(column)) for column in values.T]
    cells = pa.table(columns, [str(column) for column in range(sheet.width)])
    positions = np.arange(sheet.height) + sheet.start[0] + 1
    grid = Grid(cells, np.full(sheet.height, sheet.width), positions, "row")
    formats = {column - sheet.start[1]: form for column, form in formats.items()}
    return Sheet(sheet.name, names, grid, values, hidden, formats)


@contextmanager
def _opened(data: bytes) -> Iterator[tuple[CalamineWorkbook, SheetXml]]:
    try:
        xml = SheetXml(data)
        if xml.archive:
            check_unpacked_size(sum(part.file_size for part in xml.archive.infolist()))
        xml.check_open_document()
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as workbook:
            yield workbook, xml
    except PasswordError as error:
        raise TableError("The workbook has a password. Save a copy without one.") from error
    except (
        CalamineError,
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        OSError,
        RuntimeError,
    ) as error:
        raise TableError(
            "The workbook is damaged, cut off or locked with a password. "
            "Open it in a spreadsheet and save it again."
        ) from error


def _worksheets(workbook: CalamineWorkbook) -> tuple[str, ...]:
    sheets = workbook.sheets_metadata
    return tuple(sheet.name for sheet in sheets if sheet.typ == SheetTypeEnum.WorkSheet)


def _load(workbook: CalamineWorkbook, xml: SheetXml, name: str) -> CalamineSheet:
    xml.check_extent(name)
    return workbook.get_sheet_by_name(name, load_merged_cells=False)


def _likeliest_sheet(workbook: CalamineWorkbook, xml: SheetXml) -> CalamineSheet:
    """The first visible sheet that is plainly a table of numbers, or else the nearest to one."""
    hidden = {s.name for s in workbook.sheets_metadata if s.visible != SheetVisibleEnum.Visible}
    best, best_score, refusals = None, (-1, -1), []
    for name in sorted(_worksheets(workbook), key=hidden.__contains__):
        try:
            sheet = _load(workbook, xml, name)
        except TableError as error:
            refusals.append(error)
            continue
        numbers = [
            sum(cell_kind(str(value)) is CellKind.NUMBER for value in row)
            for row in sheet.to_python(nrows=SAMPLE_ROWS)
        ]
        if name in hidden and best_score[0] > 0:
            break
        if sum(count > 1 for count in numbers) >= CONVINCING_ROWS:
            return sheet
        if (score := (sum(numbers), sheet.height)) > best_score:
            best, best_score = sheet, score
    if refusals and best_score[0] <= 0:
        raise refusals[0]
    if best is None:
        raise TableError("The workbook has no sheet with cells in it.")
    return best


def _plain(value: object) -> object:
    if isinstance(value, float):
        return int(value) if value.is_integer() and abs(value) < 2**53 else value
    return value.value if isinstance(value, CellError) else value


def _as_text(value: object) -> str:
    if isinstance(value, timedelta):
        value = value.total_seconds()
    text = "" if value is None else str(value)
    # A true number 1.234 becomes 1.2340, which nobody could take for a thousand and more.
    return f"{text}0" if isinstance(value, float) and text[-4:-3] == "." else text
