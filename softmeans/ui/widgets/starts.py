"""Where a run begins: a seeded rule, or centres that the user has placed by hand."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import streamlit as st

from softmeans.charts.film import Film, Markers, Panel
from softmeans.charts.runs import RunFrames
from softmeans.charts.traces import held
from softmeans.charts.view import View
from softmeans.player import Gesture
from softmeans.ui.state.scene import SEEDS, STARTS
from softmeans.ui.state.session import change, scene
from softmeans.ui.state.visit import Placing, visit
from softmeans.ui.widgets.arithmetic import PICK, row_picking
from softmeans.ui.widgets.chart import name_of, show_run
from softmeans.ui.widgets.controls import select
from softmeans.ui.widgets.page import Page
from softmeans.ui.work import fits
from softmeans.ui.work.fits import Start

HINT = (
    "Drag a numbered centre, click to add one, double-click one to remove it. "
    "Space plays; ← → step."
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
        undo_button()
    else:
        about = "Where the centres begin. k-means++ picks rows at random, favouring distant ones."
        select("Start from", "start", STARTS, about, width=160)
    new_start_button(stride)


def new_start_button(stride: int = 1) -> None:
    """`stride` is how many seeds the page shows at once."""
    st.button("New start", icon=":material/casino:", on_click=next_starts, args=[stride])


def next_starts(stride: int) -> None:
    change(seed=(scene().seed + stride) % len(SEEDS), start=scene().seeding)


def undo_button(**look: Any) -> None:
    about = "Take back your last move"
    st.button("Undo", icon=":material/undo:", on_click=_undo, help=about, **look)


def show_editable(page: Page, film: Film, runs: list[RunFrames], start: Start) -> None:
    """A film whose first panels are runs with centres to add, drag and remove."""
    view, most = page.view, fits.most_k(page.prepared)
    drawn_for = start.centers if start.by_hand else ()

    def on_screen(gesture: Gesture) -> Sequence[np.ndarray | None]:
        """The centres that the user saw, with whatever their earlier gestures have done since."""
        placing, placed, frames = visit().placing, scene().placed, runs[0].centers
        if placing and (placing.film, placing.placed) == (gesture.film, placed):
            return placing.centers
        if (gesture.film, placed) == (name_of(tuple(runs)), drawn_for):
            return list(held(runs[gesture.panel].centers, gesture.frame))
        return list(np.array(placed) if placed else frames[0])

    def edit(gesture: Gesture) -> None:
        centers = _edited(list(on_screen(gesture)), gesture, view)
        placed = tuple(tuple(center.tolist()) for center in centers if center is not None)
        if not 1 <= len(placed) <= most:
            st.toast(f"This data can have from 1 to {most} centres.")
            return
        state, before = visit(), scene()
        change(k=len(placed), placed=placed)
        state.placing = Placing(gesture.film, centers, placed) if placed != before.placed else None
        if not gesture.continues:
            state.undo = [*state.undo, before][-MOST_UNDO:]

    assert film.timeline
    panels = [*map(_with_handles, film.panels[: len(runs)]), *film.panels[len(runs) :]]
    # After a move, skip the grey frame: the point is to see which rows follow.
    timeline = replace(film.timeline, start=int(start.by_hand))
    editable = replace(film, panels=panels, timeline=timeline, hint=PICK if film.sheets else HINT)
    show_run(editable, tuple(runs), add=edit, move=edit, remove=edit, **row_picking(film))


def _edited(
    centers: list[np.ndarray | None], gesture: Gesture, view: View
) -> list[np.ndarray | None]:
    if gesture.kind == "add":
        centers.append(view.lift(gesture.path[0]))
    elif gesture.index < len(centers) and (center := centers[gesture.index]) is not None:
        moved = None if gesture.kind == "remove" else view.lift(gesture.path[0], center)
        centers[gesture.index] = moved
    return centers


def _with_handles(panel: Panel) -> Panel:
    marks = [
        replace(m, drag="move") if isinstance(m, Markers) and m.style == "centre" else m
        for m in panel.marks
    ]
    return replace(panel, marks=marks, tool="centres")


def _undo() -> None:
    undo = visit().undo
    before = undo.pop() if undo else replace(scene(), placed=())
    change(k=before.k, placed=before.placed)
