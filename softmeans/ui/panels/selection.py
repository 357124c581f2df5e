"""The picture of the clusters, and the rows that are selected in it."""

from dataclasses import replace

import numpy as np
import streamlit as st

from softmeans.charts.clusters import picture_film
from softmeans.charts.palette import Legend
from softmeans.charts.view import View
from softmeans.player import Gesture
from softmeans.results import Analysis
from softmeans.results.describing.rows import chosen_rows
from softmeans.results.shown import ShownTable
from softmeans.tables.wording import counted, listed
from softmeans.ui.state.session import scene
from softmeans.ui.state.visit import Selection, visit
from softmeans.ui.widgets.chart import show
from softmeans.ui.widgets.table import show_table

HINT = "Draw around dots to see their rows."
MOST_LISTED = 1000  # rows


def selectable_picture(view: View, analysis: Analysis, legend: Legend) -> None:
    def select(gesture: Gesture) -> None:
        rows = view.rows_within(gesture.path) if gesture.path else ()
        visit().selection = Selection(hash(view), np.array(rows)) if len(rows) else None

    film = picture_film(view, analysis, legend)
    (panel,) = film.panels
    # Another revision makes Plotly draw afresh, without its lasso.
    layout = panel.layout | {"selectionrevision": visit().selections_cleared}
    panel = replace(panel, tool="select", layout=layout)
    height = None if scene().present else film.height
    show(replace(film, panels=[panel], hint=HINT, height=height), select=select)


def selected_rows(view: View) -> np.ndarray | None:
    selection = visit().selection
    return selection.rows if selection and selection.view == hash(view) else None


def selection_panel(analysis: Analysis, rows: np.ndarray) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(f"**{counted(len(rows), 'row')} selected**", width="stretch")
        st.button("Back to the clusters", icon=":material/close:", on_click=_clear)
    counts = np.bincount(analysis.fit.labels[rows] + 1, minlength=analysis.k + 1)
    parts = zip(counts, ["no cluster", *analysis.names], strict=True)
    note = f"{listed(f'{n:,} in {name}' for n, name in sorted(parts, reverse=True) if n)}."
    if len(rows) > MOST_LISTED:
        note += f" The first {MOST_LISTED:,} are listed, and the file has them all."
    frame = chosen_rows(analysis, rows)
    shown = ShownTable(frame, frame.head(MOST_LISTED))
    show_table(shown, "selected rows", analysis.prepared.table, note, height=370)


def _clear() -> None:
    visit().selection = None
    visit().selections_cleared += 1
