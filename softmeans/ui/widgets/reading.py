"""The controls that overrule the guesses about how a file was saved."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from softmeans.tables import Dialect, Table, TableError, sheet_names
from softmeans.tables.table import Alternatives
from softmeans.tables.wording import all_quoted, counted
from softmeans.ui.state.upload import Upload
from softmeans.ui.widgets.binding import inside, tie
from softmeans.ui.widgets.text import plain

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
    "cp874": "Thai",
    "cp932": "Japanese, Shift JIS",
    "gb18030": "Chinese, simplified",
    "big5": "Chinese, traditional",
    "cp949": "Korean",
}
SEPARATORS = {",": "Comma", ";": "Semicolon", "\t": "Tab", "|": "Bar", " ": "Spaces"}
DECIMALS = {".": "Point, as in 1,234.5", ",": "Comma, as in 1.234,5"}
DEPENDENT = {"sheet": ("table", "put_back"), "table": ("header_row", "put_back")}
HEADER_ROWS = {0: "No header"} | {row: f"Row {row}" for row in range(1, 101)}


def reading_controls(
    key: str, upload: Upload, outcome: Table | TableError, on_change: Callable[[Upload], object]
) -> None:
    """A popover of them. A choice that is in doubt stands outside it, in plain sight."""
    read = outcome if isinstance(outcome, Table) else None
    found, alternatives = (read.dialect, read.alternatives) if read else (Dialect(), Alternatives())
    questions = {outcome.setting} if isinstance(outcome, TableError) else set()
    questions |= {"table"} if alternatives.tables else set()
    questions |= {"encoding"} if alternatives.legacy_words else set()
    in_sight = st.container(width=420 if read else 260) if questions - {None} else None
    popover = st.popover(
        "Read it differently" if read else "Try it differently", icon=":material/tune:"
    )

    def override(name: str, value: Any) -> None:
        changes = {name: None if value in (AUTO, ()) else value}
        changes |= dict.fromkeys(DEPENDENT.get(name, ()))
        on_change(replace(upload, dialect=replace(upload.dialect, **changes)))

    for name, (label, options) in _guesses(upload, read).items():
        chosen, guessed = getattr(upload.dialect, name), getattr(found, name)
        guess = (
            "" if chosen is not None or guessed is None else f" ({options.get(guessed, guessed)})"
        )
        labels = {AUTO: f"Work it out{guess}", **options}
        shown = AUTO if chosen is None else chosen
        place = in_sight if in_sight and name in questions else popover
        with inside(place):
            st.selectbox(label, **tie(f"{key}/{name}", shown, partial(override, name), labels))
        if name == "encoding" and alternatives.legacy_words:
            words = all_quoted(alternatives.legacy_words)
            place.caption(plain(f"This file is not Unicode. Are these spelled right? {words}"))
    if alternatives.left_out:
        rows = {place: f"{place}: {text}" for place, text in alternatives.left_out}
        back = [place for place in upload.dialect.put_back or () if place in rows]
        with inside(popover):
            edits = tie(f"{key}/put_back", back, lambda new: override("put_back", tuple(new)), rows)
            st.multiselect("Put back rows that were left out", placeholder="None", **edits)
    if alternatives.hidden_rows:
        label = f"Read the {counted(alternatives.hidden_rows, 'hidden row')}"
        is_on = upload.dialect.hidden_rows is not False
        st.toggle(label, **tie(f"{key}/hidden", is_on, partial(override, "hidden_rows")))


def _guesses(upload: Upload, read: Table | None) -> dict[str, tuple[str, Mapping[Any, str]]]:
    """Those that this form of file leaves room for."""
    sheets = read.sheets if read else sheet_names(upload.data, upload.name)
    tables = dict(enumerate(read.alternatives.tables if read else (), start=1))
    offered: dict[str, tuple[str, Mapping[Any, str]]] = {
        "sheet": ("Sheet", {name: name for name in sheets}),
        "table": ("Table", tables),
        "encoding": ("Encoding", ENCODINGS),
        "separator": ("Separator", SEPARATORS),
        "header_row": ("Header row", HEADER_ROWS),
    }
    if read:
        unused = {name for name in offered if getattr(read.dialect, name) is None}
    else:
        unused = {"table", *(("encoding", "separator") if sheets else ("sheet",))}
    guesses = {name: guess for name, guess in offered.items() if name not in unused}
    return guesses | {"decimal": ("Decimal mark", DECIMALS)}
