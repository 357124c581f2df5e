"""A workbook in which numbers are numbers, dates are dates and all else is inert text."""

import io
import re
from datetime import datetime
from math import isfinite
from numbers import Real

import pandas as pd
from xlsxwriter import Workbook
from xlsxwriter.worksheet import Worksheet

from softmeans.results.labelling import Labelled
from softmeans.tables import TableError
from softmeans.tables.wording import counted

XLSX_ROW_LIMIT = 100_000
XLSX_CELL_LIMIT = 1_000_000
# As a number it would lose its leading zero, or the digits after Excel's fifteenth.
CODE = re.compile(r"\s*(0\d+|[+-]?\d{16,})\s*")


def fits_xlsx(rows: int, columns: int) -> bool:
    return rows <= XLSX_ROW_LIMIT and rows * columns <= XLSX_CELL_LIMIT


def to_xlsx(labelled: Labelled) -> bytes:
    frame, typed = labelled.frame, labelled.table.frame
    if not fits_xlsx(*frame.shape):
        raise TableError(
            f"{counted(len(frame), 'row')} of {frame.shape[1]:,} columns would take too long "
            "to write as a workbook. Download the CSV instead."
        )
    file = io.BytesIO()
    # Unless told otherwise, the writer puts each sheet in a temporary file.
    with Workbook(file, {"in_memory": True, "remove_timezone": True}) as book:
        sheet = book.add_worksheet("Clusters")
        day, moment, percent = (
            book.add_format({"num_format": style})
            for style in ("yyyy-mm-dd", "yyyy-mm-dd hh:mm:ss", 'General"%"')
        )
        sheet.set_row(0, None, book.add_format({"bold": True}))
        sheet.freeze_panes(1, 0)
        for j, name in enumerate(frame.columns):
            _write_text(sheet, 0, j, name)
            width = len(name)
            pairs = zip(frame[name].tolist(), typed.get(name, frame[name]).tolist(), strict=True)
            for i, (cell, value) in enumerate(pairs, start=1):
                text = "" if pd.isna(cell) is True else str(cell)
                if isinstance(value, bool) and isinstance(cell, bool):
                    sheet.write_boolean(i, j, value)
                elif _is_number(value) and not CODE.fullmatch(text):
                    sheet.write_number(i, j, value, percent if text.endswith("%") else None)
                elif _is_number(cell) and not CODE.fullmatch(text):
                    sheet.write_number(i, j, cell)
                elif isinstance(value, datetime) and value.year > 1900:
                    timed = value.time() != datetime.min.time()
                    sheet.write_datetime(i, j, value, moment if timed else day)
                    width = max(width, 19 if timed else 10)
                elif text:
                    _write_text(sheet, i, j, text)
                    width = max(width, len(text))
            sheet.set_column(j, j, min(max(width, 9), 40) + 2)
    return file.getvalue()


def _is_number(value: object) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool) and isfinite(value)


def _write_text(sheet: Worksheet, row: int, column: int, text: str) -> None:
    if text.startswith("<r>") and text.endswith("</r>"):
        # The writer takes such a string for its own markup, and would not escape it.
        sheet.write_rich_string(row, column, text[0], text[1], text[2:])
    else:
        sheet.write_string(row, column, text)
