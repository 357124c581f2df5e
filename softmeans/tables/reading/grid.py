"""Every cell of a text file or a sheet, before anything is known about where the table lies."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pyarrow as pa

from softmeans.tables.reading.cells import PADDING, CellKind, cell_kind
from softmeans.tables.reading.strings import Indices, Mask, Strings, matches
from softmeans.tables.wording import listed, quoted


@dataclass(frozen=True)
class Row:
    index: int  # in the grid, where empty rows count too
    cells: list[str]  # without their padding
    after_gap: bool  # set apart from the row before by more than the usual spacing

    @cached_property
    def kinds(self) -> list[CellKind]:
        return [cell_kind(cell) for cell in self.cells]

    @cached_property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


@dataclass(frozen=True, eq=False)
class Grid:
    cells: pa.Table  # all strings; short rows are padded with empty ones
    widths: Indices  # how many cells each row had before that
    positions: Indices  # where a person finds each row, counted from 1
    unit: str  # what the positions count: "line" or "row"
    has_blank_lines: bool = False  # which look here like rows of empty cells
    is_aligned: bool = False  # whether spaces parted the columns

    def cropped(self, rows: slice, columns: slice) -> "Grid":
        first, last, _ = columns.indices(self.cells.num_columns)
        cells = self.cells[rows].select(range(first, last))
        widths = (self.widths[rows] - first).clip(0, last - first)
        return replace(self, cells=cells, widths=widths, positions=self.positions[rows])

    def rows(self, indices: Indices, width: int | None = None) -> list[Row]:
        columns = [column.to_pylist() for column in self.take(indices).columns[:width]]
        steps = np.diff(indices)
        gaps = [False, *(steps > steps.min(initial=len(self.cells))).tolist()][: len(indices)]
        return [
            Row(int(index), [cell.strip(PADDING) for cell in cells], gap)
            for index, cells, gap in zip(indices, zip(*columns, strict=True), gaps, strict=True)
        ]

    def take(self, indices: Indices) -> pa.Table:
        """The rows at ascending indices. An unbroken run, the usual case, is not copied."""
        if len(indices) == 0:
            return self.cells.slice(0, 0)
        span = self.cells.slice(indices[0], indices[-1] - indices[0] + 1)
        if len(span) == len(indices):
            return span
        wanted = np.zeros(len(span), bool)
        wanted[indices - indices[0]] = True
        return span.filter(wanted)

    def place(self, *indices: int) -> str:
        """Such as "line 4" or "rows 1, 2 and 7"."""
        plural = "s" if len(indices) > 1 else ""
        return f"{self.unit}{plural} {listed(self.positions[list(indices)].tolist())}"

    def cite(self, indices: Indices) -> str:
        """Where some rows are, and how the first begins."""
        (first,) = self.rows(indices[:1])
        return f"{self.place(*indices)} ({quoted(' '.join(first.filled))})"


def rows_matching(columns: list[Strings], patterns: Iterable[str]) -> Mask:
    """The rows in which every cell fits its column's pattern. Most drop out at the first."""
    patterns = iter(patterns)
    found = matches(columns[0], next(patterns))
    for column, pattern in zip(columns[1:], patterns, strict=True):
        if not found.any():
            break
        found[found] = matches(column.filter(found), pattern)
    return found
