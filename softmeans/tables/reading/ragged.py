"""Rows with more or fewer cells than there are names. No cell may slip into the wrong column."""

import numpy as np

from softmeans.tables.reading.cells import CellKind, cell_kind
from softmeans.tables.reading.grid import Grid
from softmeans.tables.reading.header import Header
from softmeans.tables.reading.strings import Indices, Mask, Strings, blanked, matches, sample
from softmeans.tables.table import TableError
from softmeans.tables.wording import counted


def align_labels(grid: Grid, rows: Indices, header: Header, notes: list[str]) -> list[str]:
    """One label for each column of the table, empty where the header gives none."""
    widths = grid.widths[rows]
    if header.row is None:
        labels = [""] * int(np.quantile(widths, 0.8, method="lower"))
    else:
        labels = header.labels[: grid.widths[header.row.index]]
        if (widths == len(labels) + 1).all() and _overflows(grid, rows, len(labels)).any():
            labels = _with_the_missing_label(labels, grid.take(rows).columns, notes)

    # Remarks at the ends of some lines, where spaces part the columns, make a column of their own.
    extra = grid.take(rows).columns[len(labels) :] if grid.is_aligned else []
    labels += [""] * (len(extra) * all(_holds_words(blanked(c, matches(c, "^$"))) for c in extra))

    if len(long := rows[_overflows(grid, rows, len(labels))]):
        others = f" The same goes for {grid.place(*long[1:])}." if len(long) > 1 else ""
        raise TableError(
            f"There are {grid.widths[long[0]]} cells on {grid.cite(long[:1])}, but the table has "
            f"{counted(len(labels), 'column')}.{others} Remove the extra cells, put quotation "
            "marks around any value that contains the separator, or choose another separator.",
            setting="separator",
        )

    named = max((at + 1 for at, label in enumerate(labels) if label), default=len(labels))
    if len(short := rows[widths < named]):
        cut_off = " The file may have been cut off." if short.tolist() == [rows[-1]] else ""
        notes.append(
            f"There are fewer than {named} cells on {grid.place(*short)}, "
            f"so the last columns count as missing there.{cut_off}"
        )
    return labels


def _overflows(grid: Grid, rows: Indices, width: int) -> Mask:
    """The rows that have something to the right of the table. Trailing separators are nothing."""
    found = np.zeros(len(rows), bool)
    for column in grid.take(rows).columns[width:]:
        found |= matches(column, r"\S")
    return found


def _with_the_missing_label(
    labels: list[str], columns: list[Strings], notes: list[str]
) -> list[str]:
    """Place a header that is one name short, if it is plain which column lacks the name."""
    first, last = columns[0], columns[len(labels)]
    counts_rows = matches(first, r"^\d+$").all() and len(first.unique()) == len(first)
    if counts_rows or _holds_words(first):  # as R writes its row names
        notes.append("The header is one name short, so the first column was taken as row names.")
        return ["", *labels]
    if _holds_words(last):
        notes.append("The header is one name short, so the last column was taken as unnamed.")
        return [*labels, ""]
    return labels


def _holds_words(column: Strings) -> bool:
    return all(cell_kind(cell) is CellKind.WORD for cell in sample(column))
