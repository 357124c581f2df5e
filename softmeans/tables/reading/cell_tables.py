"""From a grid of cells to a typed table: which table, which of its rows, and their types."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from softmeans.tables.reading.columns import type_columns
from softmeans.tables.reading.grid import Grid
from softmeans.tables.reading.layout import Layout, find_layout
from softmeans.tables.reading.regions import Region, find_regions
from softmeans.tables.reading.totals import find_totals
from softmeans.tables.table import Alternatives, Dialect, TableError
from softmeans.tables.wording import counted

MOST_OFFERED = 200  # of the rows that were left out


@dataclass(frozen=True, eq=False)
class CellTable:
    frame: pd.DataFrame
    layout: Layout  # in the whole grid
    dialect: Dialect  # with the guesses filled in
    alternatives: Alternatives


def read_cells(
    whole: Grid, dialect: Dialect, notes: list[str], hidden: Sequence[int] = ()
) -> CellTable:
    regions = find_regions(whole)
    number = _choose(regions, whole, dialect, notes)
    rows, columns = (
        (regions[number - 1].rows, regions[number - 1].columns) if number else [slice(0, None)] * 2
    )
    grid = whole.cropped(rows, columns)

    layout = find_layout(grid, dialect.header_row, notes)
    frame, decimal, remarks = _type_cells(grid, layout, dialect)
    totals = find_totals(frame, layout.cells(grid))
    if totals.any():
        notes.append(f"Left out {grid.cite(layout.rows[totals])}, which the other rows add up to.")
    kept = layout.rows[~totals] if totals.any() else layout.rows
    unseen = np.isin(grid.positions[kept], hidden)
    if unseen.any():
        fate = "left out" if dialect.hidden_rows is False else "read with the rest"
        notes.append(f"The sheet hides {counted(int(unseen.sum()), 'row')}, {fate}.")
    omitted = np.setdiff1d(layout.candidates, kept, assume_unique=True)[:MOST_OFFERED]
    if dialect.hidden_rows is False and not unseen.all():
        kept = kept[~unseen]
    if len(back := omitted[np.isin(grid.positions[omitted], dialect.put_back or ())]):
        notes.append(f"Put back {grid.place(*back)}.")
        kept = np.union1d(kept, back)
    if not np.array_equal(kept, layout.rows):
        layout = replace(layout, rows=kept)
        frame, decimal, remarks = _type_cells(grid, layout, dialect)  # Those rows skewed the types.
    notes += remarks

    offered = [
        (int(grid.positions[row.index]), " ".join(row.filled)[:60])
        for row in grid.rows(omitted, 20)
    ]
    titles = tuple(region.title for region in regions)
    places = {name: at + columns.start for name, at in layout.columns.items()}
    return CellTable(
        frame,
        replace(layout, rows=layout.rows + rows.start, columns=places),
        replace(dialect, header_row=layout.header_row, decimal=decimal, table=number),
        Alternatives(titles, tuple(offered), int(unseen.sum())),
    )


def _choose(regions: list[Region], grid: Grid, dialect: Dialect, notes: list[str]) -> int | None:
    """The table that was asked for, or that holds the chosen header row, or else the largest."""
    if not regions:
        return None
    numbers = range(1, len(regions) + 1)
    if dialect.table not in (None, *numbers):
        raise TableError(f"There are only {len(regions)} tables to choose from.", setting="table")

    def merit(number: int) -> tuple[bool, int]:
        region = regions[number - 1]
        return dialect.header_row in grid.positions[region.rows], region.cells

    number = dialect.table or max(numbers, key=merit)
    notes.append(f"Found {len(regions)} tables, and read number {number}.")
    return number


def _type_cells(
    grid: Grid, layout: Layout, dialect: Dialect
) -> tuple[pd.DataFrame, str | None, list[str]]:
    columns = layout.cells(grid)
    remarks: list[str] = []
    frame, mark = type_columns(columns, dialect, lambda row: grid.place(layout.rows[row]), remarks)
    return frame, mark, remarks
