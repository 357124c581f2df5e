"""Reading and changing the visitor's scene, and tying widgets to it."""

from collections.abc import Callable, Sequence
from typing import Any

import streamlit as st

from softmeans.ui.link import from_query
from softmeans.ui.scene import Scene
from softmeans.ui.sources import table_and_default
from softmeans.ui.visit import visit


def scene() -> Scene:
    return visit().scene


def arrive(page: str) -> None:
    """Note which page is showing. A visit's first run takes its scene from the address."""
    state = visit()
    if state.page is None:
        state.scene, state.notes = from_query(st.query_params.to_dict(), table_and_default)
    elif state.page != page:
        change(step=-1)
    state.page = page


def change(**changes: Any) -> None:
    state = visit()
    old = state.scene
    if changes.get("data", old.data) != old.data:
        state.recipes[old.data] = old.recipe
        changes.setdefault("recipe", state.recipes.get(changes["data"]))
    state.scene, state.notes = old.changed(**changes), []
    if not state.scene.placed:
        state.undo.clear()


def tie(name: str, value: Any, on_change: Callable[[Any], object]) -> dict[str, Any]:
    """Arguments that make a widget show `value` and report the user's next one.

    The truth stays outside the widget, since Streamlit forgets a widget that is not on the page.
    """
    key = f"{visit().page}/{name}"
    if key not in st.session_state or st.session_state[key] != value:
        st.session_state[key] = value
    return {"key": key, "on_change": lambda: on_change(st.session_state[key])}


def bound(name: str, shown: Any = None) -> dict[str, Any]:
    """Ties a widget to a setting. `shown` stands in for a value that this data does not allow."""
    value = getattr(scene(), name) if shown is None else shown
    return tie(name, value, lambda new: change(**{name: new}))


def kept(name: str, default: Any, options: Sequence[Any] | None = None) -> dict[str, Any]:
    """Ties a widget to a choice that survives a page switch but stays out of the address."""
    choices = visit().choices
    value = choices.get(name, default)
    value = value if options is None or value in options else default
    return tie(name, value, lambda new: choices.update({name: new}))
