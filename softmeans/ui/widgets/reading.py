"""The controls that overrule the guesses about how a file was saved."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from softmeans.tables import Dialect, Table, TableError, sheet_names
from softmeans.ui.state.upload import Upload
from softmeans.ui.widgets.binding import tie

AUTO = "*"  # no sheet can have this name
ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16-le": "UTF-16",
    "utf-16-be": "UTF-16, big-endian",
    "windows-1252": "Western European, Windows",
    "mac-roman": "Western European, Mac",
    "cp850": "Western European, DOS",
    "windows-1250": "Central European",
    "windows-1251": "Cyrillic",
    "windows-1253": "Greek",
    "windows-1254": "Turkish",
    "windows-1255": "Hebrew",
    "windows-1256": "Arabic",
    "windows-1257": "Baltic",
    "cp932": "Japanese, Shift JIS",
    "gb18030": "Chinese, simplified",
    "big5": "Chinese, traditional",
    "cp949": "Korean",
}
SEPARATORS = {",": "Comma", ";": "Semicolon", "\t": "Tab", "|": "Bar", " ": "Spaces"}
DECIMALS = {".": "Point, as in 1,234.5", ",": "Comma, as in 1.234,5"}
HEADER_ROWS = {0: "No header"} | {row: f"Row {row}" for row in range(1, 101)}


def reading_controls(
    key: str, upload: Upload, outcome: Table | TableError, on_change: Callable[[Upload], object]
) -> None:
    """A popover of them. The one choice that would settle a refusal stands outside it."""
    read = outcome if isinstance(outcome, Table) else None
    question = outcome.setting if isinstance(outcome, TableError) else None
    in_sight = st.container(width=260) if question else None
    popover = st.popover(
        "Read it differently" if read else "Try it differently", icon=":material/tune:"
    )

    def override(name: str, value: Any) -> None:
        dialect = replace(upload.dialect, **{name: None if value == AUTO else value})
        on_change(replace(upload, dialect=dialect))

    for name, (label, options) in _guesses(upload, read).items():
        chosen, found = (
            getattr(d, name) for d in (upload.dialect, read.dialect if read else Dialect())
        )
        guess = "" if chosen is not None or found is None else f" ({options.get(found, found)})"
        labels = {AUTO: f"Work it out{guess}", **options}
        shown = AUTO if chosen is None else chosen
        place = in_sight if in_sight and name == question else popover
        place.selectbox(label, **tie(f"{key}/{name}", shown, partial(override, name), labels))


def _guesses(upload: Upload, read: Table | None) -> dict[str, tuple[str, Mapping[Any, str]]]:
    sheets = read.sheets if read else sheet_names(upload.data, upload.name)
    workbook = {"sheet": ("Sheet", {name: name for name in sheets})}
    text = {
        "encoding": ("Encoding", ENCODINGS),
        "separator": ("Separator", SEPARATORS),
    }
    return {
        **(workbook if sheets else text),
        "header_row": ("Header row", HEADER_ROWS),
        "decimal": ("Decimal mark", DECIMALS),
    }
