"""A table on the page, with a button that downloads it."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import PurePath
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from softmeans.charts.palette import shade
from softmeans.results.exports.csv import table_csv
from softmeans.results.naming import shortened
from softmeans.results.shown import ShownTable
from softmeans.tables import Table
from softmeans.ui.widgets.text import plain

MOST_SHADED = 200  # lines; styling more is slow
LONGEST_HEADING = 16


def show_table(
    shown: ShownTable | pd.DataFrame,
    name: str,
    source: Table,
    note: str = "",
    on_click: Callable[[Any], object] | None = None,
    **look: Any,
) -> None:
    """`on_click` hears the key of the line that was clicked. The file is in `source`'s dialect."""
    table = shown if isinstance(shown, ShownTable) else ShownTable(shown, shown)
    if on_click:
        key = f"table/{name}/{hash(tuple(table.keys))}"
        look |= {"key": key, "selection_mode": "single-cell"}
        look["on_select"] = partial(_report_click, key, table, on_click)
    brief = {heading: _brief(heading) for heading in _figures(table)}
    config = {
        short: st.column_config.Column(
            alignment="right", help=None if short == whole else plain(whole)
        )
        for whole, short in brief.items()
    }
    styled = _styled(table.text.rename(columns=brief), table.shades)
    st.dataframe(styled, hide_index=True, placeholder="", column_config=config, **look)
    with st.container(horizontal=True, vertical_alignment="top"):
        st.container().caption(plain(note))
        st.download_button(
            "CSV",
            partial(table_csv, table.values, source),
            f"{PurePath(source.name).stem} {name}.csv",
            "text/csv",
            key=f"download/{name}",
            on_click="ignore",
            icon=":material/download:",
            type="tertiary",
        )


def _figures(table: ShownTable) -> list[str]:
    """The columns that are numbers written as text."""
    digits = (
        table.text.head(20)
        .astype("str")
        .apply(lambda cells: cells.str.match(r"[−<>]?\d[^:]*$|$").all())
    )
    return [] if table.text is table.values else list(digits.index[digits])


def _brief(heading: str) -> str:
    """A cluster's long name must not push the others out of sight. Its number tells it apart."""
    return shortened(heading, LONGEST_HEADING) if re.match(r"\d+: ", heading) else heading


def _styled(text: pd.DataFrame, shades: np.ndarray) -> Any:
    if not shades.size:
        return text
    styles = [
        [f"background-color: {shade(offset)}" for offset in line] for line in shades[:MOST_SHADED]
    ]
    return text.head(MOST_SHADED).style.apply(lambda _: np.array(styles), axis=None)


def _report_click(key: str, table: ShownTable, on_click: Callable[[Any], object]) -> None:
    for line, _ in st.session_state[key]["selection"]["cells"]:
        on_click(table.keys[line])
