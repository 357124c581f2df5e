"""Delimited text, from bytes to a grid."""

import re

import chardet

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

# Given several code pages, a detector reads a lone € or ° among digits as Cyrillic or Japanese.
UNICODE_FORMS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
WESTERN = "windows-1252"
LEGACY_WORD = re.compile(rb"[\w\x80-\xff]{0,20}[\x80-\xff][\w\x80-\xff]{0,20}")

CONTROL_CHARACTERS = re.compile(r"[\x01-\x08\x0e-\x19]")
SEPARATOR_LINE = re.compile(r'"?sep=([^\r\n])"?[,;\t]*(?=[\r\n])', re.IGNORECASE)
QUOTED_LINE = re.compile(r'"(?:[^"]|"")*"')
UNREADABLE = (
    "The file is binary, or text in an unusual encoding such as UTF-16 or Shift JIS. "
    f"If it is text, choose its encoding. {ADVICE}"
)


def read_text(text: bytes, encoding: str, dialect: Dialect, notes: list[str]) -> tuple[Grid, str]:
    """The cells and their separator. The text is in UTF-8, and was in `encoding`."""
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
    return grid, separator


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


def as_utf8(data: bytes, encoding: str | None, legacy: str) -> tuple[bytes, str]:
    """`legacy` is the code page to assume if the text is not Unicode."""
    candidates = [*UNICODE_FORMS, legacy]
    # A lone é at the very end would pass for UTF-8 that was cut off.
    whole = data if data[-1:].isascii() else data + b"\n\n"
    found = (
        encoding
        or chardet.detect(whole, include_encodings=candidates, max_bytes=len(whole))["encoding"]
    )
    chosen = (found or "utf-8").lower().removesuffix("-sig")
    if found == "ascii" and not encoding:  # too large to copy idly
        return data, "utf-8"
    try:
        return data.decode(chosen).removeprefix("\ufeff").encode(), chosen
    except (UnicodeError, LookupError) as error:
        message = f"The file is not {chosen} text. Choose another encoding."
        raise TableError(message if found else UNREADABLE, setting="encoding") from error


def legacy_words(text: bytes, encoding: str) -> tuple[str, ...]:
    """The first few that another code page would spell differently."""
    if encoding.startswith("utf") or text.isascii():
        return ()
    start = max(0, re.search(rb"[\x80-\xff]", text).start() - 20)  # type: ignore[union-attr]
    words = LEGACY_WORD.findall(text, start, start + 100_000)
    return tuple(dict.fromkeys(word.decode(errors="ignore") for word in words))[:5]
