"""Columns parted by spaces, rewritten with tabs so that one parser serves every file.

pandas misreads these: `read_fwf` cuts a value that is wider than those of the first rows, and
splitting at spaces moves the cells after "New York", or after a gap, into the wrong columns.
"""

import re
from itertools import pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from softmeans.tables.reading.cells import CellKind, cell_kind
from softmeans.tables.reading.separators import SPACES, sample_lines, split_lines
from softmeans.tables.reading.strings import STRING, Strings, among, contains

TAB = pa.scalar("\t", STRING)
BLOCK_BYTES = 2**23
WIDEST_ALIGNED_LINE = 400


def spaces_to_tabs(text: bytes, opening: str) -> bytes:
    gutters = _gutters(sample_lines(opening))
    text = text.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    blocks, start = [], 0
    while start < len(text):
        end = text.find(b"\n", start + BLOCK_BYTES) + 1 or len(text)
        lines = pa.array(text[start:end].split(b"\n"), STRING)
        rewritten = _cut_at_gutters(lines, gutters) if gutters else _cut_at_spaces(lines)
        blocks.append(b"\n".join(rewritten.cast(pa.large_binary()).to_pylist()))
        start = end
    return b"".join(blocks)


def _cut_at_spaces(lines: Strings) -> Strings:
    lines = pc.ascii_trim_whitespace(lines)
    if contains(lines, "#").any():
        lines = pc.replace_substring_regex(lines, r"^#\s+", "#")  # "# x y" names two columns
    if contains(lines, '"').any():
        ended = pc.replace_substring_regex(lines, r'((?:"[^"]*")+|\S+)\s*', "\\1\t")
        return pc.ascii_rtrim(ended, "\t")
    return pc.binary_join(pc.ascii_split_whitespace(lines), TAB)


def _cut_at_gutters(lines: Strings, gutters: list[int]) -> Strings:
    """Cut by position, which keeps "New York" whole and a gap in its own column."""
    pieces = [
        pc.ascii_trim_whitespace(pc.utf8_slice_codeunits(lines, start, end))
        for start, end in pairwise([0, *gutters, None])
    ]
    aligned = np.logical_and.reduce(
        [among(pc.utf8_slice_codeunits(lines, at, at + 1), ("", " ")) for at in gutters]
    )
    return pc.if_else(aligned, pc.binary_join_element_wise(*pieces, TAB), _cut_at_spaces(lines))


def _gutters(lines: list[str]) -> list[int]:
    """Where an aligned table is blank from top to bottom, if counting its spaces would not do."""
    table = [line for line in lines if "  " in line.strip()]
    rows = split_lines(table, SPACES)
    if len(table) <= len(lines) / 2 or len({len(row) for row in rows}) == 1:
        return []
    width = max(map(len, table))
    if width > WIDEST_ALIGNED_LINE or any("\t" in line or '"' in line for line in table):
        return []

    columns = zip(*(line.ljust(width) for line in table), strict=True)
    ink = "".join(" " if set(column) == {" "} else "x" for column in columns)
    gutters = [gap.start() for gap in re.finditer(r"(?<=x) +(?=x)", ink)]
    cells = (line[start:end] for line in table for start, end in pairwise([0, *gutters, None]))
    if len(gutters) >= max(map(len, rows)) or any(map(_holds_two_numbers, cells)):
        return []
    return gutters


def _holds_two_numbers(cell: str) -> bool:
    return sum(cell_kind(word) is CellKind.NUMBER for word in cell.split()) > 1
