"""Where a run begins: a seeded rule, or centres that the user has placed by hand."""

from dataclasses import replace

import numpy as np
import streamlit as st

from softmeans.charts.film import Film, Markers, Panel
from softmeans.charts.runs import RunFrames
from softmeans.charts.view import View
from softmeans.player import Gesture
from softmeans.ui.state.scene import SEEDS, STARTS
from softmeans.ui.state.session import change, scene
from softmeans.ui.state.visit import visit
from softmeans.ui.widgets.chart import show_run
from softmeans.ui.widgets.controls import select
from softmeans.ui.widgets.page import Page
from softmeans.ui.work import fits
from softmeans.ui.work.fits import Start

HINT = (
    "Drag a numbered centre, click to add one, double-click one to remove it. "
    "Or Tab to one, then use the arrows, + or Delete. Space plays; ← → step."
)
MOST_UNDO = 50


def current_start(page: Page) -> Start:
    now = scene()
    k = min(now.k, fits.most_k(page.prepared))
    if np.shape(now.placed) == (k, len(page.prepared.names)):
        return Start(k, now.placed, by_hand=True)
    if now.placed:
        page.tell("The centres that were placed by hand do not fit this data, so they are unused.")
    if now.start == "best":
        return Start(k, None)
    return Start(k, fits.seeded_centers(page.prepared, k, now.start, now.seed))


def start_controls(stride: int = 1) -> None:
    if scene().placed:
        st.button("Undo", icon=":material/undo:", on_click=_undo, help="Take back your last move")
    else:
        about = "Where the centres begin. k-means++ picks rows at random, favouring distant ones."
        select("Start from", "start", STARTS, about, width=160)
    new_start_button(stride)


def new_start_button(stride: int = 1) -> None:
    """`stride` is how many seeds the page shows at once."""

    def shuffle() -> None:
        change(seed=(scene().seed + stride) % len(SEEDS), start=scene().seeding)

    st.button("New start", icon=":material/casino:", on_click=shuffle)


def show_editable(page: Page, film: Film, runs: list[RunFrames], start: Start) -> None:
    """A film whose first panels are runs with centres to add, drag and remove."""
    view, most = page.view, fits.most_k(page.prepared)

    def edit(gesture: Gesture) -> None:
        frames = runs[gesture.panel].centers
        centers = _edited(frames[min(gesture.frame, len(frames) - 1)], gesture, view)
        if not 1 <= len(centers) <= most:
            st.toast(f"This data can have from 1 to {most} centres.")
            return
        before = scene()
        change(k=len(centers), placed=tuple(map(tuple, centers.tolist())))
        if not gesture.continues:
            visit().undo = [*visit().undo, before][-MOST_UNDO:]

    assert film.timeline
    panels = [*map(_with_handles, film.panels[: len(runs)]), *film.panels[len(runs) :]]
    # After a move, skip the grey frame: the point is to see which rows follow.
    timeline = replace(film.timeline, start=int(start.by_hand))
    editable = replace(film, panels=panels, timeline=timeline, hint=f"{HINT} {view.note}")
    show_run(editable, identity=tuple(runs), add=edit, move=edit, remove=edit)


def _edited(centers: np.ndarray, gesture: Gesture, view: View) -> np.ndarray:
    centers = centers.copy()
    if gesture.kind == "add":
        return np.vstack([centers, view.lift(gesture.path[0])])
    if gesture.index >= len(centers):  # removed by an earlier gesture
        return centers
    if gesture.kind == "remove":
        return np.delete(centers, gesture.index, axis=0)
    centers[gesture.index] = view.lift(gesture.path[0], centers[gesture.index])
    return centers


def _with_handles(panel: Panel) -> Panel:
    marks = [replace(m, drag="move") if isinstance(m, Markers) else m for m in panel.marks]
    return replace(panel, marks=marks, tool="centres")


def _undo() -> None:
    undo = visit().undo
    before = undo.pop() if undo else replace(scene(), placed=())
    change(k=before.k, placed=before.placed)
