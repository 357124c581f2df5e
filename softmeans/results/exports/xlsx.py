"""A workbook in which numbers are numbers, dates are dates and all else is inert text."""

import io
from datetime import datetime, time, timedelta
from functools import cache
from math import isfinite
from numbers import Real
from typing import Any

import pandas as pd
from xlsxwriter import Workbook
from xlsxwriter.worksheet import Worksheet

from softmeans.results.exports.number_formats import format_for
from softmeans.results.labelling import Labelled
from softmeans.tables import TableError
from softmeans.tables.reading.exclusions import IDENTIFYING
from softmeans.tables.wording import counted

XLSX_ROW_LIMIT = 100_000
XLSX_COLUMN_LIMIT = 16_384  # Excel's own
XLSX_CELL_LIMIT = 1_000_000


def fits_xlsx(rows: int, columns: int) -> bool:
    return (
        rows <= XLSX_ROW_LIMIT
        and columns <= XLSX_COLUMN_LIMIT
        and rows * columns <= XLSX_CELL_LIMIT
    )


def to_xlsx(labelled: Labelled) -> bytes:
    frame, table = labelled.frame, labelled.table
    if not fits_xlsx(*frame.shape):
        raise TableError(
            f"{counted(len(frame), 'row')} of {frame.shape[1]:,} columns are too many "
            "to write as a workbook. Download the CSV instead."
        )
    file = io.BytesIO()
    # Unless told otherwise, the writer puts each sheet in a temporary file.
    with Workbook(file, {"in_memory": True, "remove_timezone": True}) as book:
        sheet = book.add_worksheet("Clusters")
        style = cache(lambda form: book.add_format({"num_format": form}))
        sheet.set_row(0, None, book.add_format({"bold": True}))
        sheet.freeze_panes(1, 0)
        for j, name in enumerate(frame.columns):
            _write_text(sheet, 0, j, name)
            width, cells = len(name), frame[name].tolist()
            # The text of an identifier or a rating is not to be turned into a number.
            as_written = table.excluded.get(name) in IDENTIFYING or table.details_of(name).order
            values = table.frame[name].tolist() if name in table.frame and not as_written else cells
            own_format = table.details_of(name).number_format
            for i, (cell, value) in enumerate(zip(cells, values, strict=True), start=1):
                content, form = _content(cell, value)
                if isinstance(content, str):
                    _write_text(sheet, i, j, content)
                elif content is not None:
                    form = own_format if own_format and not isinstance(cell, str) else form
                    sheet.write(i, j, content, style(form) if form else None)
                width = max(width, len(str(cell)) + 3 * bool(own_format))
            sheet.set_column(j, j, min(max(width, 9), 40) + 2)
    return file.getvalue()


def _content(cell: Any, value: Any) -> tuple[Any, str | int | None]:
    """What to write for a cell that was read as `value`, and in which format."""
    if pd.isna(cell) is True or (isinstance(cell, str) and not cell):
        return None, None
    if isinstance(cell, bool) or (
        _is_number(cell) and not (isinstance(cell, int) and abs(cell) >= 1e15)
    ):
        return cell, None
    if isinstance(value, datetime) and value.year > 1900:
        timed = value.time() != time.min
        return value, "yyyy-mm-dd hh:mm:ss" if timed else "yyyy-mm-dd"
    if isinstance(cell, time | timedelta):
        return cell, "[h]:mm:ss"
    if _is_number(value) and (form := format_for(str(cell), value)):
        return value, form
    return str(cell), None


def _is_number(value: object) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool) and isfinite(value)


def _write_text(sheet: Worksheet, row: int, column: int, text: str) -> None:
    if text.startswith("<r>") and text.endswith("</r>"):
        # The writer takes such a string for its own markup, and would not escape it.
        sheet.write_rich_string(row, column, text[0], text[1], text[2:])
    else:
        sheet.write_string(row, column, text)
