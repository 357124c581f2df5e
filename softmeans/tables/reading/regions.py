"""Several tables in one file or sheet: one below another, or side by side."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from softmeans.tables.reading.cells import COMMENT
from softmeans.tables.reading.grid import Grid, rows_matching
from softmeans.tables.reading.header import guess_header
from softmeans.tables.reading.profile import Profile
from softmeans.tables.reading.strings import Indices, matches
from softmeans.tables.wording import counted, quoted

MOST_BLOCKS = 100  # more are spacing, not tables
BLOCK_ROWS = 12  # enough to find a header
WIDEST = 200  # columns, in which to look for an empty one
BLANK = r"^\s*$"


@dataclass(frozen=True)
class Region:
    rows: slice
    columns: slice
    cells: int  # about as many as are filled
    title: str


def find_regions(grid: Grid) -> list[Region]:
    """Nothing, unless there are several."""
    regions = [region for columns in _side_by_side(grid) for region in _stacked(grid, columns)]
    return regions if len(regions) > 1 else []


def _side_by_side(grid: Grid) -> list[slice]:
    """An empty column parts two tables only if they differ in length."""
    whole, columns = [slice(0, grid.cells.num_columns)], grid.cells.columns
    if not 5 <= len(columns) <= WIDEST:
        return whole
    empty = [
        at
        for at, cells in enumerate(columns)
        if all(matches(c, BLANK).all() for c in (cells[:50], cells))
    ]
    parts = [slice(a + 1, b) for a, b in pairwise([-1, *empty, len(columns)]) if b - a > 2]
    if len(parts) < 2:
        return whole
    lengths = [
        int((~rows_matching(columns[part], [BLANK] * len(columns[part]))).sum()) for part in parts
    ]
    return parts if min(lengths) < 0.8 * max(lengths) else whole


def _stacked(grid: Grid, columns: slice) -> list[Region]:
    """A table begins with names of its own, after an empty row or a comment."""
    grid = grid.cropped(slice(None), columns)
    cells = grid.cells.columns
    filled = ~rows_matching(cells, [f"{BLANK}|{COMMENT}", *[BLANK] * (len(cells) - 1)])
    content = np.flatnonzero(filled)
    blocks = np.split(content, np.flatnonzero(np.diff(content) > 1) + 1)
    starts: list[int] = []
    names: list[list[str]] = []
    ended = 0
    for block in blocks if 1 < len(blocks) <= MOST_BLOCKS else blocks[:1] * bool(len(content)):
        own = _names_of(grid, block)
        if own and own not in names[-1:]:
            starts.append(ended if starts else 0)
            names.append(own)
        if own or len(block) > 2:  # A shorter one may be the next table's title.
            ended = block[-1] + 1
    regions = []
    for (start, end), own in zip(pairwise([*starts, len(filled)]), names, strict=True):
        count = int(filled[start:end].sum()) - 1
        title = f"{quoted(', '.join(own))}: about {counted(count, 'row')}"
        regions.append(Region(slice(start, end), columns, count * len(own), title))
    return regions


def _names_of(grid: Grid, block: Indices) -> list[str]:
    if len(block) < 3:
        return []
    rows = grid.rows(block[:BLOCK_ROWS], WIDEST)
    profile = Profile.of(rows)
    header = guess_header(rows, profile) if profile.numeric else None
    if not header or not header.row or len(profile.words(header.row)) < len(profile.numeric) / 2:
        return []
    records = sum(profile.is_record(row) for row in rows if row.index > header.row.index)
    return header.row.filled if records >= 2 else []
