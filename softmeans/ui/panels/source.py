"""The Data page's left side: where the table comes from."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import streamlit as st

from softmeans.tables import EXAMPLES, LIMITS, SHAPES, Dialect, Table, TableError, sheet_names
from softmeans.ui.panels.drawing import drawing_tools
from softmeans.ui.state.scene import DRAWING, SETTINGS, SPREADS, UPLOAD
from softmeans.ui.state.session import change, scene
from softmeans.ui.state.upload import Upload
from softmeans.ui.state.visit import visit
from softmeans.ui.widgets.binding import bound, tie
from softmeans.ui.widgets.controls import select
from softmeans.ui.widgets.text import plain
from softmeans.ui.widgets.uploads import file_box, receive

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
SIZES = [10, 20, 50, 100, 200, 300, 500, 1_000, 2_000, 5_000, 10_000, 100_000, 1_000_000]


def source_panel() -> None:
    _intake()
    data, choices = scene().data, visit().choices
    if data in EXAMPLES:
        choices.example = data
    elif data in SHAPES:
        choices.shape = data
    kinds = {"Example": choices.example, "Generate": choices.shape, "Draw": DRAWING}
    kinds = ({"Your file": UPLOAD} if visit().table else {}) | kinds
    kind = next((name for name in kinds if kinds[name] == data), None)
    st.segmented_control(
        "Data to use",
        required=True,
        width="stretch",
        **tie("kind", kind, lambda new: change(data=kinds[new]), list(kinds)),
    )
    if kind == "Example":
        titles = {key: example.title for key, example in EXAMPLES.items()}
        select("Example", "data", titles, width="stretch")
        st.markdown(EXAMPLES[data].about)
        st.caption(f"From {EXAMPLES[data].credit}.")
    elif kind == "Generate":
        _generator()
    elif kind == "Draw":
        drawing_tools()
    elif table := visit().table:
        st.markdown(plain(" ".join(table.notes)))


def _intake() -> None:
    def take_text() -> None:
        receive(Upload("Pasted text", st.session_state.pasted.encode()))

    file_box("Upload a table: CSV, text, Excel or Parquet", receive)
    st.caption(LIMITS)
    upload, outcome = visit().upload, visit().outcome
    question = None
    if upload and isinstance(outcome, TableError):
        st.error(plain(f"{upload.name} was not loaded. {outcome}"))
        question = (outcome.setting, st.container())
    row = st.container(horizontal=True)
    with row.popover("Paste cells", icon=":material/content_paste:"), st.form("paste"):
        st.text_area("Copy cells in a spreadsheet, and paste them here", key="pasted")
        st.form_submit_button("Use these cells", on_click=take_text)
    if upload:
        read = outcome if isinstance(outcome, Table) else None
        popover = row.popover("Read it differently", icon=":material/tune:")
        for name, (label, options) in _guesses(upload, read).items():
            # The one choice that would settle a refusal stands right under it.
            with question[1] if question and question[0] == name else popover:
                _override(upload, name, label, options, read.dialect if read else Dialect())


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


def _override(
    upload: Upload, name: str, label: str, options: Mapping[Any, str], used: Dialect
) -> None:
    def apply(new: Any) -> None:
        dialect = replace(upload.dialect, **{name: None if new == AUTO else new})
        receive(replace(upload, dialect=dialect))

    chosen, found = getattr(upload.dialect, name), getattr(used, name)
    guess = "" if chosen is not None or found is None else f" ({options.get(found, found)})"
    labels = {AUTO: f"Work it out{guess}", **options}
    shown = AUTO if chosen is None else chosen
    st.selectbox(label, **tie(name, shown, apply, labels))


def _generator() -> None:
    now = scene()
    titles = {key: shape.title for key, shape in SHAPES.items()}
    select("Shape", "data", titles, SHAPES[now.data].about, width="stretch")
    ungrouped = not SHAPES[now.data].grouped
    left, right = st.columns(2, gap="medium")
    left.select_slider("Rows", **bound("rows", {n: f"{n:,}" for n in sorted({*SIZES, now.rows})}))
    right.select_slider("Spread", disabled=ungrouped, **bound("spread", SPREADS))
    counts = {"clusters": "Clusters", "columns": "Columns", "data_seed": "Seed"}
    for place, (name, label) in zip(st.columns(3), counts.items(), strict=True):
        allowed = SETTINGS[name].metadata["allowed"]
        unused = ungrouped and name == "clusters"
        place.number_input(label, allowed[0], allowed[-1], disabled=unused, **bound(name))
