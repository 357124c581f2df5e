"""Delimited text, from bytes to a grid."""

import codecs
import re

from softmeans.tables.reading.cells import CellKind, cell_kind
from softmeans.tables.reading.formats import ADVICE
from softmeans.tables.reading.grid import Grid
from softmeans.tables.reading.separators import (
    SEPARATOR_NAMES,
    guess_separator,
    opening_of,
    sample_lines,
)
from softmeans.tables.reading.splitting import split_into_cells
from softmeans.tables.table import Dialect, TableError
from softmeans.tables.wording import quoted

# Given every code page, a detector reads a lone € or ° among digits as Cyrillic or Japanese.
GUESSED_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
ENCODING_NAMES = {"cp1252": "windows-1252"}

CONTROL_CHARACTERS = re.compile(r"[\x01-\x08\x0e-\x19]")
SEPARATOR_LINE = re.compile(r'"?sep=([^\r\n])"?[,;\t]*(?=[\r\n])', re.IGNORECASE)
QUOTED_LINE = re.compile(r'"(?:[^"]|"")*"')
UNREADABLE = (
    "The file is binary, or text in an unusual encoding such as UTF-16 or Shift JIS. "
    f"If it is text, choose its encoding. {ADVICE}"
)


def read_text(data: bytes, dialect: Dialect, notes: list[str]) -> tuple[Grid, Dialect]:
    text, encoding = _as_utf8(data, dialect.encoding)
    opening = opening_of(text)
    if _is_binary(opening):
        raise TableError(UNREADABLE, setting="encoding")

    separator = dialect.separator
    if declared := SEPARATOR_LINE.match(opening):
        separator = separator or declared[1]
        text = text[len(declared[0].encode()) :]
    elif _is_wrapped_in_quotes(opening):
        text = re.sub(rb'(?m)^"|"(?=\r?$)', b"", text).replace(b'""', b'"')
        notes.append("Every line was wrapped in quotation marks, which were taken off.")
    if not text or text.isspace():
        raise TableError("The file is empty.")

    separator = separator or guess_separator(opening_of(text, dialect.header_row or 1))
    if len(separator.encode()) != 1 or separator in '"\r\n\0':
        raise TableError(
            f"{quoted(separator)} cannot separate columns. Choose one plain character.",
            setting="separator",
        )

    grid = split_into_cells(text, separator, notes)
    name = SEPARATOR_NAMES.get(separator, quoted(separator))
    layout = f"with {name} between the columns" if grid.cells.num_columns > 1 else "in one column"
    notes.insert(0, f"Read as {encoding.upper()} text, {layout}.")
    return grid, Dialect(encoding=encoding, separator=separator)


def _is_binary(opening: str) -> bool:
    # Fixed-width exports pad with a few NULs, so it takes many of those.
    controls, nuls = len(CONTROL_CHARACTERS.findall(opening)), opening.count("\0")
    return controls > len(opening) / 50 or nuls > len(opening) / 3


def _is_wrapped_in_quotes(opening: str) -> bool:
    """What a spreadsheet saves after it has opened a whole CSV file in its first column."""
    lines = sample_lines(opening)
    return (
        len(lines) > 1
        and all(QUOTED_LINE.fullmatch(line) and re.search(r"[,;\t]", line) for line in lines)
        and cell_kind(lines[0][1:-1]) is not CellKind.NUMBER
    )


def _as_utf8(data: bytes, encoding: str | None) -> tuple[bytes, str]:
    chosen = encoding or guess_encoding(data)
    if encoding is None and chosen == "utf-8":  # just verified, and too large to copy idly
        return data.removeprefix(codecs.BOM_UTF8), chosen
    try:
        return data.decode(chosen).removeprefix("\ufeff").encode(), chosen
    except (UnicodeError, LookupError) as error:
        raise TableError(
            f"The file is not {chosen} text. Choose another encoding.", setting="encoding"
        ) from error


def guess_encoding(data: bytes) -> str:
    from charset_normalizer import from_bytes

    # Digits and signs look like noise to its tests for prose, so these are kept to one character:
    # the first encoding in which the whole file is valid wins.
    match = from_bytes(data, steps=1, chunk_size=1, cp_isolation=GUESSED_ENCODINGS).best()
    if match is None:
        raise TableError(UNREADABLE, setting="encoding")
    return ENCODING_NAMES.get(match.encoding, match.encoding.replace("_", "-"))
