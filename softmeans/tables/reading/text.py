"""Delimited text, from bytes to a grid."""

import re

from softmeans.tables.reading.formats import ADVICE
from softmeans.tables.reading.grid import Grid
from softmeans.tables.reading.separators import SEPARATOR_NAMES, guess_separator
from softmeans.tables.reading.splitting import split_into_cells
from softmeans.tables.reading.wording import quoted
from softmeans.tables.table import Dialect, TableError

# Given every code page, a detector reads a lone € or ° among digits as Cyrillic or Japanese.
GUESSED_ENCODINGS = ["utf_8", "utf_16", "utf_32", "utf_16_le", "utf_16_be", "cp1252"]
ENCODING_NAMES = {"cp1252": "windows-1252"}

OPENING_BYTES = 2**19
CONTROL_CHARACTERS = re.compile(r"[\x01-\x08\x0e-\x19]")
SEPARATOR_LINE = re.compile(r'"?sep=([^\r\n])"?[,;\t]*(?=[\r\n])', re.IGNORECASE)


def read_text(data: bytes, dialect: Dialect, notes: list[str]) -> tuple[Grid, Dialect]:
    text, encoding = _as_utf8(data, dialect.encoding)
    opening = text[:OPENING_BYTES].decode(errors="ignore")
    if len(CONTROL_CHARACTERS.findall(opening)) > len(opening) / 50:
        raise TableError(f"The file holds binary data, not text. {ADVICE}", setting="encoding")

    separator = dialect.separator
    if declared := SEPARATOR_LINE.match(opening):
        separator = separator or declared[1]
        text = text[len(declared[0].encode()) :]
    separator = separator or guess_separator(opening)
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


def _as_utf8(data: bytes, encoding: str | None) -> tuple[bytes, str]:
    encoding = encoding or _guess_encoding(data)
    try:
        text = data.decode(encoding).removeprefix("\ufeff").encode()
    except (UnicodeError, LookupError) as error:
        raise TableError(
            f"The file is not {encoding} text. Choose another encoding.", setting="encoding"
        ) from error
    return data if text == data else text, encoding  # one copy of a large file is enough


def _guess_encoding(data: bytes) -> str:
    from charset_normalizer import from_bytes

    # Tables are mostly digits and punctuation, which the usual threshold rejects as noise.
    match = from_bytes(data, cp_isolation=GUESSED_ENCODINGS, threshold=10).best()
    if match is None:
        raise TableError(
            "The file is binary, or text in an unusual encoding. "
            "Choose its encoding, or save it as CSV UTF-8.",
            setting="encoding",
        )
    return ENCODING_NAMES.get(match.encoding, match.encoding.replace("_", "-"))
