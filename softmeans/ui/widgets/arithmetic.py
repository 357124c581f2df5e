"""The switch that shows a film's arithmetic, and the choice of a row to follow."""

import numpy as np
import streamlit as st

from softmeans.charts.arithmetic.sheet import row_to_follow
from softmeans.charts.film import Film
from softmeans.player import Handler
from softmeans.ui.state.session import change, scene
from softmeans.ui.widgets.binding import bound, tie
from softmeans.ui.widgets.page import Page

PICK = "Click a dot to follow its row."


def arithmetic_control(page: Page, centers: np.ndarray) -> int | None:
    """The row of X to follow, if the arithmetic is showing."""
    with page.heading:
        if not st.toggle("Arithmetic", **bound("arithmetic")):
            return None
    prepared, row = page.prepared, row_to_follow(page.view, scene().row, centers)
    if scene().row not in (0, number := int(prepared.rows[row]) + 1):
        page.tell(f"Row {scene().row:,} is not among those clustered, so this follows another.")
    with page.toolbar:
        shown = tie("row", number, lambda new: change(row=new))
        st.number_input("Row", 1, len(prepared.table.frame), width=90, **shown)
    return row


def row_picking(film: Film) -> dict[str, Handler]:
    return {"row": lambda gesture: change(row=gesture.index)} if film.sheets else {}
