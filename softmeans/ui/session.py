"""Reading and changing the visitor's scene, and tying widgets to it."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

import streamlit as st

from softmeans.ui.link import from_query
from softmeans.ui.scene import Scene
from softmeans.ui.sources import table_and_default
from softmeans.ui.visit import visit

Options = Mapping[Any, str] | Iterable[Any]  # values with their labels, or plain values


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


def tie(
    name: str, value: Any, on_change: Callable[[Any], object], options: Options | None = None
) -> dict[str, Any]:
    """Arguments that make a widget show `value` and report the user's next one.

    The truth stays outside the widget, since Streamlit forgets a widget that is not on the page.
    If `value` is not among the options, the first of them stands in.
    """
    key, offered = f"{visit().page}/{name}", {}
    if options is not None:
        labels = options if isinstance(options, Mapping) else {o: str(o) for o in options}
        offered = {"options": list(labels), "format_func": labels.__getitem__}
        # The browser holds a label, not a value, so other labels must make another widget.
        key += f"/{hash(tuple(labels.values()))}"
        if not isinstance(value, list) and value not in labels:
            value = next(iter(labels))
    if key not in st.session_state or st.session_state[key] != value:
        st.session_state[key] = value
    return {"key": key, "on_change": lambda: on_change(st.session_state[key]), **offered}


def bound(name: str, options: Options | None = None) -> dict[str, Any]:
    """Ties a widget to a setting of the scene."""
    return tie(name, getattr(scene(), name), lambda new: change(**{name: new}), options)


def kept(name: str, default: Any = None, options: Options | None = None) -> dict[str, Any]:
    """Ties a widget to a choice that survives a page switch but stays out of the address."""
    choices = visit().choices
    return tie(name, choices.get(name, default), lambda new: choices.update({name: new}), options)
