"""The table of columns: a line for each, and the override for every guess about it."""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from softmeans.tables import Prepared, Recipe, Table, TableError, advise
from softmeans.tables.cells import blank_cells, column_kind, numbers_in
from softmeans.tables.column_settings import (
    CLUSTER,
    KINDS,
    ROLES,
    WILD,
    ColumnSettings,
    settings_of,
    with_setting,
)
from softmeans.tables.reading.exclusions import DATES, IDENTIFIES, TEXT
from softmeans.tables.scaling import without_gaps
from softmeans.tables.shaping import shaped
from softmeans.tables.wording import counted
from softmeans.ui.state.session import change, scene
from softmeans.ui.state.visit import visit
from softmeans.ui.widgets.text import plain
from softmeans.ui.work.memory import remembered
from softmeans.ui.work.sources import table_and_recipe

MOST_LINES = 500
SEARCH_FROM = 15  # columns
BARS = 12
SAMPLE = 20_000  # rows, for those
SETTINGS = list(ColumnSettings._fields)

_config = st.column_config
LOOK: dict[str, Any] = {
    "name": _config.TextColumn("Column", disabled=True, pinned=True),
    "bars": _config.BarChartColumn("Values", width=90, y_min=0),
    "gaps": _config.NumberColumn("Gaps", disabled=True, width=50),
    "kind": _config.SelectboxColumn("Kind", options=KINDS, required=True, width=90),
    "role": _config.SelectboxColumn("Role", options=ROLES, required=True, width=110),
    "log": _config.CheckboxColumn("Log", width=60, help="For amounts with a long tail."),
    "note": _config.TextColumn("Note", disabled=True, width=180),
    "wild": _config.SelectboxColumn("Wild values", options=WILD, required=True),
    "codes": _config.TextColumn("Means missing", help="Such as -1; 999"),
    "scale": _config.TextColumn("Order or turn", help="Such as low < high, or 24 for hours."),
    "share": _config.ProgressColumn(
        "Share of the distance", format="percent", min_value=0, max_value=1
    ),
}


def columns_table(source: Table, recipe: Recipe, prepared: Prepared | None) -> None:
    """`prepared` is None if the recipe is at a dead end."""
    table = shaped(source, recipe.steps)
    names = _search(table)[:MOST_LINES]
    hints, shares = (_hints(prepared), prepared.shares) if prepared else ({}, {})
    lines = pd.DataFrame([settings_of(table, recipe, name) for name in names], columns=SETTINGS)
    profiles = [_profile(table, name, recipe.codes_in(name)) for name in names]
    lines = lines.assign(
        name=names,
        bars=pd.Series([bars for bars, _ in profiles], dtype=object),
        gaps=[gaps for _, gaps in profiles],
        note=[
            hints.get(name) or _note(table, name, role)
            for name, role in zip(names, lines["role"], strict=True)
        ],
        share=[shares.get(name, np.nan) for name in names],
    )
    key = _key_showing(lines, f"columns/{hash((table.digest, *names))}")
    st.data_editor(
        lines[list(LOOK)],
        column_config=LOOK,
        hide_index=True,
        placeholder="",
        key=key,
        on_change=partial(_take_edits, key, lines),
    )


def _search(table: Table) -> list[str]:
    names = list(table.frame.columns)
    if len(names) < SEARCH_FROM:
        return names
    row = st.container(horizontal=True, vertical_alignment="center")
    look: dict[str, Any] = {"label_visibility": "collapsed", "icon": ":material/search:"}
    wanted = row.text_input(
        "Find columns", placeholder="Find columns", width=220, **look
    ).casefold()
    names = [name for name in names if wanted in name.casefold()]
    with row.popover(f"Set {counted(len(names), 'column')}", disabled=not names):
        for setting, values in {"role": ROLES, "kind": KINDS[:3]}.items():
            buttons = st.container(horizontal=True)
            for value in values:
                edits = [(name, setting, value) for name in names]
                buttons.button(value.capitalize(), on_click=_apply, args=[edits])
    if len(names) > MOST_LINES:
        row.caption(f"Showing the first {MOST_LINES}.")
    return names


def _key_showing(lines: pd.DataFrame, stem: str) -> str:
    """The editor lays its edits over the lines, so it is replaced once they no longer agree."""
    state = visit()
    if _news(f"{stem}/{state.editors_replaced}", lines):
        state.editors_replaced += 1
    return f"{stem}/{state.editors_replaced}"


def _news(key: str, lines: pd.DataFrame) -> list[tuple[str, str, Any]]:
    edited = st.session_state.get(key, {}).get("edited_rows", {})
    return [
        (lines["name"][int(row)], setting, value)
        for row, values in edited.items()
        for setting, value in values.items()
        if setting in SETTINGS and (value or "") != (lines[setting][int(row)] or "")
    ]


def _take_edits(key: str, lines: pd.DataFrame) -> None:
    _apply(_news(key, lines))


def _apply(edits: list[tuple[str, str, Any]]) -> None:
    source, recipe = table_and_recipe(scene())
    try:
        for setting, value in dict.fromkeys(edit[1:] for edit in edits):
            names = [edit[0] for edit in edits if edit[1:] == (setting, value)]
            recipe = with_setting(source, recipe, names, setting, value)
    except TableError as error:
        st.toast(plain(str(error)))
        return
    change(recipe=recipe)


def _note(table: Table, name: str, role: str) -> str:
    reason = table.excluded.get(name) if role != CLUSTER else None
    reason = None if reason in (TEXT, DATES, IDENTIFIES) else reason  # Its kind says as much.
    return table.details_of(name).label or reason or ""


def _profile(table: Table, name: str, codes: tuple[float, ...]) -> tuple[list[int], int]:
    """A small histogram, and the number of gaps."""
    known = _profiles(table)
    if (name, codes) not in known:
        cells = table.frame[name]
        some = cells[:: 1 + len(cells) // SAMPLE]
        if column_kind(cells) == "text":
            bars = some.value_counts().head(BARS).to_numpy()
        else:
            values = without_gaps(numbers_in(some, codes))
            bars = np.unique(values, return_counts=True)[1]
            if len(bars) > BARS:
                bars = np.histogram((values - values.min()) / np.ptp(values), BARS)[0]
        known[name, codes] = bars.tolist(), int(blank_cells(cells, codes).sum())
    return known[name, codes]


@remembered(1)
def _profiles(_table: Table) -> dict[tuple, tuple[list[int], int]]:
    return {}


@remembered(1)
def _hints(prepared: Prepared) -> dict[str, str]:
    return {name: f"💡 {advice.action}?" for advice in advise(prepared) for name in advice.columns}
