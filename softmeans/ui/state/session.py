"""Reading and changing the visitor's scene."""

from typing import Any

import streamlit as st

from softmeans.server.departures import release_soon
from softmeans.ui.state.scene import Scene
from softmeans.ui.state.visit import Visit, visit

# What the visitor's own data comes back with. Other data keeps only its recipe, so that examples
# can be compared under the same settings.
OWN_SETTINGS = (
    *("recipe", "across", "up", "k", "start", "seed", "placed"),
    *("covariance", "width", "k_max", "result", "saved"),
)


def scene() -> Scene:
    return visit().scene


def change(**changes: Any) -> None:
    state = visit()
    old = state.scene
    if changes.get("data", old.data) != old.data:
        state.scenes[old.data] = old
        if left := state.scenes.get(changes["data"]):
            names = OWN_SETTINGS if left.private else ("recipe",)
            changes = {name: getattr(left, name) for name in names} | changes
    state.scene, state.notes = old.changed(**changes), []
    if not state.scene.placed:
        state.undo.clear()


def forget_everything() -> None:
    """The browser's copy goes too, since it mirrors the visit."""
    old = visit()
    st.session_state.clear()
    st.session_state.visit = Visit(page=old.page, files_taken=old.files_taken + 1)
    vars(old).update(vars(Visit()))  # Widgets' callbacks may still refer to it.
    release_soon()
