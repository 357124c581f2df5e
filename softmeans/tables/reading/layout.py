"""Which rows and columns of a grid are the table, and what the columns are called."""

import re
from dataclasses import dataclass

import numpy as np
import pyarrow.compute as pc

from softmeans.tables.reading.cells import COMMENT, PADDING, RULE
from softmeans.tables.reading.footer import find_footer
from softmeans.tables.reading.grid import Grid, Row, rows_matching
from softmeans.tables.reading.header import Header, guess_header, header_at, no_header
from softmeans.tables.reading.limits import check_shape
from softmeans.tables.reading.names import distinct_names
from softmeans.tables.reading.profile import Profile
from softmeans.tables.reading.ragged import align_labels
from softmeans.tables.reading.strings import Indices, Strings, matches, trimmed
from softmeans.tables.table import TableError
from softmeans.tables.wording import counted

HEAD_ROWS = 100
TAIL_ROWS = 40
GLANCE_CELLS = 100_000
BLANK = "[" + "".join(f"\\x{{{ord(character):x}}}" for character in PADDING) + "]*"
BLANK_OR_RULED = rf"^{BLANK}(?:{RULE})?{BLANK}$"
EMPTY = f"^{BLANK}$"
WITHOUT_NUMBER = r"^\s*(?:$|[^-+.\d\s])"


@dataclass(frozen=True, eq=False)
class Layout:
    rows: Indices  # of the data, in the grid
    columns: dict[str, int]  # name -> place in the grid
    header_row: int  # as in a Dialect
    candidates: Indices  # all the rows under the names that hold anything

    def cells(self, grid: Grid) -> dict[str, Strings]:
        table = grid.take(self.rows)
        return {name: table.column(at) for name, at in self.columns.items()}


def find_layout(grid: Grid, header_row: int | None, notes: list[str]) -> Layout:
    content = _rows_with_content(grid, header_row, notes)
    first = int(np.searchsorted(grid.positions[content], header_row or 0))
    head = grid.rows(content[max(first - 1, 0) : first + _rows_to_glance_at(grid, HEAD_ROWS)])
    if header_row and (first == len(content) or grid.positions[content[first]] != header_row):
        raise TableError(
            f"There are no column names on {grid.unit} {header_row}. Choose another header row.",
            setting="header_row",
        )

    profile = Profile.of(head)
    if header_row is None:
        header = guess_header(head, profile)
    else:
        header = header_at(min(first, 1), head, profile) if header_row else no_header(head, profile)
    _describe_header(grid, header, content[content < header.start], notes)

    rows = content[content >= header.data_start]
    if len(rows) == 0:
        raise TableError("The file has column names but no data rows.", setting="header_row")
    rows = _without_footer(grid, rows, profile, notes)
    rows = _without_interruptions(grid, rows, header.row, head, profile, notes)
    if len(unanswered := _unanswered_rows(grid, content, rows)):
        content, rows = np.union1d(content, unanswered), np.union1d(rows, unanswered)
    _describe_gaps(grid, content, rows, notes)

    labels = align_labels(grid, rows, header, notes)
    used = _used_columns(grid.take(rows).columns, labels, notes)
    check_shape(len(rows), len(used))
    names = distinct_names([labels[column] for column in used], notes)
    position = int(grid.positions[header.row.index]) if header.row else 0
    below = content[content > (header.row.index if header.row else -1)]
    return Layout(rows, dict(zip(names, used, strict=True)), position, below)


def _rows_to_glance_at(grid: Grid, most: int) -> int:
    return min(most, max(8, GLANCE_CELLS // grid.cells.num_columns))


def _rows_with_content(grid: Grid, header_row: int | None, notes: list[str]) -> Indices:
    columns = grid.cells.columns
    content = ~rows_matching(columns, [BLANK_OR_RULED] * len(columns))
    if not content.any():
        raise TableError("The file is empty.")

    # A line as wide as the table may be its header, as in "# x,y", so it stays for now.
    comments = matches(columns[0], COMMENT) & (grid.positions != header_row)
    if comments.any() and (others := content & ~comments).any():
        comments &= grid.widths != np.bincount(grid.widths[others]).argmax()
        content &= ~comments
        if comments.any():
            notes.append(f"Left out comments on {grid.cite(np.flatnonzero(comments))}.")
    return np.flatnonzero(content)


def _describe_header(grid: Grid, header: Header, above: Indices, notes: list[str]) -> None:
    if len(above):
        notes.append(f"Left out {grid.cite(above)} above the table.")
    if header.row is None:
        notes.append("The table starts without column names, so the columns are numbered.")
    else:
        rows = [row.index for row in (header.groups, header.row) if row]
        notes.append(f"The column names are on {grid.place(*rows)}.")
    if header.units:
        units = np.array([row.index for row in header.units])
        notes.append(f"Left out {grid.cite(units)}, taken as units or descriptions of the columns.")


def _without_footer(grid: Grid, rows: Indices, profile: Profile, notes: list[str]) -> Indices:
    if not profile.numeric:
        return rows
    footer = find_footer(grid.rows(rows[-_rows_to_glance_at(grid, TAIL_ROWS) :]), profile)
    end = len(rows) - len(footer)
    if footer:
        notes.append(f"Left out {grid.cite(rows[end:])}, taken as notes below the table.")
    return rows[:end]


def _without_interruptions(
    grid: Grid,
    rows: Indices,
    header: Row | None,
    head: list[Row],
    profile: Profile,
    notes: list[str],
) -> Indices:
    """Drop comments, and the repeated headers of printed pages or of files joined end to end."""
    columns = grid.take(rows).columns
    interruptions = np.zeros(len(rows), bool)
    has_hashtags = any(re.match(COMMENT, row.cells[0]) for row in head if profile.is_record(row))
    if not has_hashtags:
        interruptions |= rows_matching(columns, [COMMENT] + [WITHOUT_NUMBER] * (len(columns) - 1))
    if header and profile.words(header):
        interruptions |= rows_matching(columns, map(_literal, header.cells))
    if not interruptions.any() or interruptions.all():
        return rows
    notes.append(f"Left out comments or repeated column names on {grid.cite(rows[interruptions])}.")
    return rows[~interruptions]


def _literal(cell: str) -> str:
    escaped = re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", cell[:200])
    return rf"^{BLANK}{escaped}" + (rf"{BLANK}$" if len(cell) <= 200 else "")


def _unanswered_rows(grid: Grid, content: Indices, rows: Indices) -> Indices:
    """A row of empty cells is a spacer, unless every column also has gaps in other rows."""
    inside = np.setdiff1d(np.arange(rows[0], rows[-1]), content, assume_unique=True)
    spacers = grid.has_blank_lines or not len(inside)
    if spacers or not all(matches(cells, EMPTY).any() for cells in grid.take(rows).columns):
        return inside[:0]
    columns = grid.take(inside).columns
    return inside[rows_matching(columns, [EMPTY] * len(columns))]


def _describe_gaps(grid: Grid, content: Indices, rows: Indices, notes: list[str]) -> None:
    columns = grid.cells.columns
    skipped = np.setdiff1d(np.arange(rows[0], len(grid.cells)), content, assume_unique=True)
    if len(skipped):
        blank = rows_matching(grid.take(skipped).columns, [BLANK_OR_RULED] * len(columns))
        if blank.any():
            notes.append(f"Left out {counted(int(blank.sum()), 'empty row')}.")


def _used_columns(columns: list[Strings], labels: list[str], notes: list[str]) -> list[int]:
    used = [at for at, label in enumerate(labels) if label or _has_content(columns[at])]
    if len(used) < len(labels):
        notes.append(f"Left out {counted(len(labels) - len(used), 'empty column')} with no name.")
    return used


def _has_content(column: Strings) -> bool:
    return bool(pc.max(pc.binary_length(trimmed(column))).as_py())
