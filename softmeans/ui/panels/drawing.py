"""Painting a data set, with a pointer or without."""

from collections.abc import Sequence

import numpy as np
import streamlit as st

from softmeans.charts.drawing import drawing_film
from softmeans.tables import Table
from softmeans.tables.painting import MOST_POINTS, SIDE, erase, paint
from softmeans.ui.state.session import change
from softmeans.ui.state.visit import visit
from softmeans.ui.widgets.binding import kept
from softmeans.ui.widgets.chart import show

MOST_UNDO = 50
TOOLS = {"paint": "Paint", "erase": "Erase"}


def drawing_tools() -> None:
    drawings = visit().drawings
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.segmented_control("Tool", required=True, size="large", **kept("tool", options=TOOLS))
        st.button("Undo", icon=":material/undo:", on_click=_undo, disabled=len(drawings) == 1)
        st.button("Clear", on_click=_keep, args=[drawings[0][:0]], disabled=not len(drawings[-1]))
    st.slider("Brush size", 0.2, 2.0, step=0.1, format="%.1f", **kept("brush"))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        x, y = (
            st.number_input(name, 0.0, SIDE, step=0.5, format="%.1f", **kept(name)) for name in "xy"
        )
        st.button(
            "Dab here", on_click=_stroke, args=[[(x, y)]], help="Use the tool without a mouse"
        )
    if len(drawings[-1]) == MOST_POINTS:
        st.caption(f"A drawing holds up to {MOST_POINTS:,} points.")


def show_canvas(table: Table) -> None:
    choices = visit().choices
    film = drawing_film(table, choices.tool, choices.brush)
    show(film, stroke=lambda gesture: _stroke(gesture.path))


def _stroke(path: Sequence[Sequence[float]]) -> None:
    choices = visit().choices
    tool = erase if choices.tool == "erase" else paint
    _keep(tool(visit().drawings[-1], path, choices.brush))


def _keep(points: np.ndarray) -> None:
    visit().drawings = [*visit().drawings, points][-MOST_UNDO:]
    change(placed=())


def _undo() -> None:
    visit().drawings = visit().drawings[:-1] or visit().drawings
    change(placed=())
