"""Which character parts the columns: the one that yields even rows of recognisable values."""

import csv
import io
import re
from itertools import dropwhile
from statistics import fmean, mode

from softmeans.tables.reading.cells import COMMENT, RULE, CellKind, cell_kind

SPACES = " "
SEPARATOR_NAMES = {
    ",": "commas",
    ";": "semicolons",
    "\t": "tabs",
    "|": "vertical bars",
    SPACES: "spaces",
}
# Spaces and colons also occur inside values, so they need better evidence than the rest.
PLAUSIBILITY = {",": 1.0, ";": 1.0, "\t": 1.0, "|": 1.0, SPACES: 0.75, "~": 0.7, "^": 0.7, ":": 0.3}
ONE_COLUMN = 0.7

OPENING_BYTES = 2**21
SAMPLE_LINES = 120
SAMPLE_CELLS = 30  # of a row
LONGEST_LINE = 1_000_000
NOT_A_ROW = re.compile(rf"{COMMENT}|(?:{RULE})$")
LONE_TITLE = re.compile(r"\A[^\r\n,;\t|]+(?:\r?\n){2,}(?=[^\r\n]+\r?\n[^\r\n])")
PROSE = re.compile(r"\S+(?: \S+){4,}\s*")  # above an aligned table
LEFTOVER_SEPARATOR = re.compile(r'[,;\t|"]|\d \d')


def opening_of(text: bytes, first_line: int = 1) -> str:
    lines = text[:OPENING_BYTES].splitlines(keepends=True)
    return b"".join(lines[first_line - 1 :]).decode(errors="ignore")


def guess_separator(opening: str) -> str:
    lines = sample_lines(opening)
    splits = {
        separator: split_lines(lines, separator)
        for separator in PLAUSIBILITY
        # An absent semicolon stands for "one column", which decimal commas may fill.
        if separator == ";" or any(separator in line for line in lines)
    }
    scores = {separator: _score(rows, separator) for separator, rows in splits.items()}
    best = max(scores, key=scores.__getitem__)
    if best == "\t" and _tabs_are_padding(splits[best]):
        return SPACES
    if usual_width(splits[best]) > 1:
        return best
    return next((absent for absent in ",;\t|" if not any(absent in line for line in lines)), best)


def sample_lines(opening: str) -> list[str]:
    untitled = LONE_TITLE.sub("", opening, count=1)
    lines = [line for line in re.split(r"[\r\n]+", untitled) if line.strip()]
    kept = [line for line in lines[: 10 * SAMPLE_LINES] if not NOT_A_ROW.match(line)]
    kept = (
        list(dropwhile(PROSE.fullmatch, kept)) if any("  " in line for line in kept[-3:]) else kept
    )
    return [line[:LONGEST_LINE] for line in (kept or lines)[:SAMPLE_LINES]]


def split_lines(lines: list[str], separator: str) -> list[list[str]]:
    if separator == SPACES:
        lines = [" ".join(line.split()) for line in lines]
    reader = csv.reader(io.StringIO("\n".join(lines)), delimiter=separator, skipinitialspace=True)
    try:
        return list(reader)
    except csv.Error:  # a quotation mark that never closes, which the full read will report
        return [line.split(separator) for line in lines]


def usual_width(rows: list[list[str]]) -> int:
    # A tie goes to the later rows, since titles come first.
    return mode(len(row) for row in reversed(rows)) if rows else 1


def _score(rows: list[list[str]], separator: str) -> float:
    width = usual_width(rows)
    even = [row[:SAMPLE_CELLS] for row in rows if len(row) == width]
    worths = [_worth(cell, width) for row in even for cell in row if cell.strip()]
    if not worths:
        return 0.02 * (width > 1)
    plausibility = PLAUSIBILITY[separator] if width > 1 else ONE_COLUMN
    evenness = (1 + len(even) / len(rows)) / 2
    header_bonus = 2 if any(map(_could_be_header, even)) else 1
    return plausibility * evenness * fmean(worths) * header_bonus


def _worth(cell: str, width: int) -> float:
    """How strongly a cell suggests that it was cut out in the right places."""
    if cell_kind(cell) is CellKind.NUMBER:
        return 1.0
    return 0.01 if width == 1 or LEFTOVER_SEPARATOR.search(cell) else 0.25


def _could_be_header(row: list[str]) -> bool:
    names = [cell for cell in row if cell.strip()]
    clean = sum(not LEFTOVER_SEPARATOR.search(name) for name in names)
    return 2 * clean > len(names) and all(cell_kind(name) is not CellKind.NUMBER for name in names)


def _tabs_are_padding(rows: list[list[str]]) -> bool:
    """Whether some rows have two tabs where the others have one."""
    full = [row for row in rows if row and row[0] and row[-1]]
    width = usual_width(full)
    doubled = [row for row in full if len(row) > width]
    return (
        bool(doubled)
        and all(sum(map(bool, row)) == width for row in doubled)
        and all(all(row) for row in full if len(row) == width)
    )
