"""Which two dimensions to look along."""

from typing import Literal

import streamlit as st

from softmeans.charts.projections import map_pair
from softmeans.tables import SHAPES, Prepared
from softmeans.ui.state.scene import COMPONENTS, DRAWING, SEPARATING, USUAL
from softmeans.ui.state.session import change, scene
from softmeans.ui.widgets.binding import bound, popover

Along = tuple[int, int] | Literal["separating"] | None  # None is the principal components

ABOUT = "Principal components are the two directions along which the data varies most."


def axes_control(prepared: Prepared, can_separate: bool) -> Along:
    names, on_map = prepared.names, map_pair(prepared)
    if len(names) == 1 or (len(names) == 2 and scene().data in (*SHAPES, DRAWING)):
        return None
    if len(names) == 2:
        across = scene().across
        pair = (across - 1, 2 - across) if across in (1, 2) else on_map or (0, 1)
        _swap_button(pair)
        return pair
    views = {USUAL: "Map"} if on_map else {}
    views[COMPONENTS if on_map else USUAL] = "Principal components"
    views |= {SEPARATING: "Best separation"} if can_separate else {}
    columns = dict(enumerate(names, start=1))
    with popover("Axes", icon=":material/3d_rotation:", type="tertiary"):
        across = st.selectbox("Across", help=ABOUT, **bound("across", views | columns))
        if across in (SEPARATING, COMPONENTS):
            return "separating" if across == SEPARATING else None
        chosen = on_map
        if across != USUAL:
            others = {j: name for j, name in columns.items() if j != across}
            chosen = across - 1, st.selectbox("Up", **bound("up", others)) - 1
        if chosen:
            _swap_button(chosen)
    return chosen


def _swap_button(pair: tuple[int, int]) -> None:
    def swap() -> None:
        change(across=pair[1] + 1, up=pair[0] + 1)

    st.button("Swap axes", icon=":material/swap_horiz:", type="tertiary", on_click=swap)
