"""Cut text into a grid of cells, however ragged its rows."""

import csv
import io
import re
from collections import defaultdict
from collections.abc import Callable

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv as arrow_csv

from softmeans.tables.reading.grid import Grid
from softmeans.tables.reading.limits import check_shape
from softmeans.tables.reading.separators import (
    SPACES,
    opening_of,
    sample_lines,
    split_lines,
    usual_width,
)
from softmeans.tables.reading.spaces import spaces_to_tabs
from softmeans.tables.reading.strings import STRING, Indices
from softmeans.tables.table import TableError
from softmeans.tables.wording import counted

BLOCK_BYTES = 2**23
LINES_PER_ROW = 3  # leeway for blank lines and line breaks in cells, until rows can be counted
UNCLOSED_QUOTE = (
    "A quotation mark {where} is never closed, so the file may have been cut off. "
    "Remove the mark, or export the file again."
)


def split_into_cells(text: bytes, separator: str, notes: list[str]) -> Grid:
    opening = opening_of(text)
    sample = split_lines(sample_lines(opening), separator)
    width = usual_width(sample)
    line_end = b"\n" if "\n" in opening or "\r" not in opening else b"\r"
    line_count = text.count(line_end) + (not text.endswith(line_end))
    check_shape(line_count // LINES_PER_ROW, width)

    if aligned := separator == SPACES:
        text, separator, line_end = spaces_to_tabs(text, opening), "\t", b"\n"
        width = usual_width(split_lines(sample_lines(opening_of(text)), separator))
    elif re.search(rf'{re.escape(separator)} +"[^"]', opening):
        text = _close_up_quotes(text, separator)

    cells, widths = _parse_ragged(text, separator, width)
    heights = _heights(cells) if line_count > len(cells) else np.ones(len(cells), np.intp)
    spaced = pc.index(cells[0], "").as_py() >= 0 and _has_blank_line(text)
    grid = Grid(cells, widths, np.cumsum(heights) - heights + 1, "line", spaced, aligned)

    if _ends_inside_quotes(text, separator, line_end, heights[-1]):
        raise TableError(UNCLOSED_QUOTE.format(where=f"on {grid.place(-1)}"))
    if len(tall := np.flatnonzero(heights > 1)):
        notes.append(
            f"Quoted text runs over several lines in {counted(len(tall), 'row')}, "
            f"starting on {grid.place(*tall)}."
        )
    return grid


def _close_up_quotes(text: bytes, separator: str) -> bytes:
    """A quotation mark counts only at the very start of a cell, but people type `a, "b"`."""
    mark = re.escape(separator.encode())
    return re.sub(rb'(?<=%b) +(?=")|("[^"]*")' % mark, rb"\1", text)


def _has_blank_line(text: bytes) -> bool:
    text = text.rstrip()
    return any(pair in text for pair in (b"\n\n", b"\n\r", b"\r\r"))


def _parse_ragged(text: bytes, separator: str, width: int) -> tuple[pa.Table, Indices]:
    """Arrow reads rows of one width only, so each other width gets a pass of its own."""
    odd_rows: dict[int, list[int]] = defaultdict(list)
    odd_text: dict[int, bytearray] = defaultdict(bytearray)

    def set_aside(row: arrow_csv.InvalidRow) -> str:
        odd_rows[row.actual_columns].append(row.number - 1)
        odd_text[row.actual_columns] += row.text.encode() + b"\n"
        return "skip"

    usual = _parse(text, separator, width, set_aside)
    widths = np.full(len(usual) + sum(map(len, odd_rows.values())), width)
    if not odd_rows:
        return usual, widths

    for odd_width, rows in odd_rows.items():
        widths[rows] = odd_width
    check_shape(len(widths) // LINES_PER_ROW, widths.max())
    parts = {width: usual} | {w: _parse(bytes(t), separator, w) for w, t in odd_text.items()}
    by_width = pa.concat_tables([parts[w] for w in sorted(parts)], promote_options="default")
    file_order = np.argsort(np.argsort(widths, kind="stable"))
    columns = [column.take(file_order).fill_null("") for column in by_width.columns]
    return pa.table(columns, by_width.column_names), widths


def _parse(
    text: bytes,
    separator: str,
    width: int,
    on_odd_row: Callable[[arrow_csv.InvalidRow], str] | None = None,
) -> pa.Table:
    names = [str(column) for column in range(width)]
    try:
        return arrow_csv.read_csv(
            pa.BufferReader(text),
            # Only on one thread does Arrow know the number of an odd row.
            arrow_csv.ReadOptions(column_names=names, use_threads=False, block_size=BLOCK_BYTES),
            arrow_csv.ParseOptions(
                delimiter=separator,
                newlines_in_values=True,
                ignore_empty_lines=False,
                invalid_row_handler=on_odd_row,
            ),
            arrow_csv.ConvertOptions(column_types=dict.fromkeys(names, STRING), check_utf8=False),
        )
    except pa.ArrowInvalid as error:  # one row outgrew a whole block
        raise TableError(
            "Part of the file does not divide into rows. "
            "Look for a quotation mark that is never closed, or export the file again."
        ) from error


def _heights(cells: pa.Table) -> Indices:
    """How many lines each row takes up."""
    heights = np.ones(len(cells), np.intp)
    for column in cells.columns:
        heights += pc.count_substring(column, "\n").to_numpy()
    return heights


def _ends_inside_quotes(text: bytes, separator: str, line_end: bytes, last_height: int) -> bool:
    start = len(text) - text.endswith(line_end)
    for _ in range(last_height):
        start = text.rfind(line_end, 0, max(start, 0))
    last_row = text[start + 1 :].decode()
    try:
        rows = list(csv.reader(io.StringIO(f"{last_row}\nend", newline=""), delimiter=separator))
    except csv.Error:  # a cell of more than 128 KB
        return last_height > 1
    return rows[-1] != ["end"]
