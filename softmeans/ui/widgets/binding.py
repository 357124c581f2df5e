"""Ties widgets to the visitor's state."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from functools import partial
from typing import Any

import streamlit as st

from softmeans.ui.state.place import Place
from softmeans.ui.state.session import change, scene
from softmeans.ui.state.visit import uninterrupted, visit

Options = Mapping[Any, str] | Iterable[Any]  # values with their labels, or plain values


_folded: ContextVar[bool] = ContextVar("folded", default=False)


@contextmanager
def inside(container: Place, folded: bool = True) -> Iterator[None]:
    """A closed popover draws its widgets late, from the last run alone, and they report whatever
    they then show. So each run must tell them their values, not only the run that changes them.
    """
    token = _folded.set(folded)
    try:
        with container:
            yield
    finally:
        _folded.reset(token)


def popover(label: str, **look: Any) -> AbstractContextManager[None]:
    return inside(st.popover(label, **look))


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
        if isinstance(value, list):
            value = [one for one in value if one in labels]
        elif value not in labels:
            value = next(iter(labels))
    # A value that changes for another reason gets another widget. The browser would go on sending
    # the old one's value for a moment, which would pass for the user's choice.
    state, versions = st.session_state, visit().widget_versions
    version, is_touched = versions.get(key, (0, True))
    if state.get(f"{key}/{version}", value) != value:
        version, is_touched = versions[key] = version + 1, False
    widget = f"{key}/{version}"
    if _folded.get() or not is_touched or widget not in state:
        state[widget] = value

    def report() -> None:
        new = state[widget]
        with uninterrupted():
            versions[key] = max(versions.get(key, (0, True)), (version, True))
            on_change(new)

    return {"key": widget, "on_change": report, **offered}


def bound(name: str, options: Options | None = None) -> dict[str, Any]:
    """Ties a widget to a setting of the scene."""
    return tie(name, getattr(scene(), name), lambda new: change(**{name: new}), options)


def kept(name: str, options: Options | None = None) -> dict[str, Any]:
    """Ties a widget to one of the visitor's `Choices`."""
    choices = visit().choices
    return tie(name, getattr(choices, name), partial(setattr, choices, name), options)
