"""The player as a Streamlit component."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

import streamlit as st

from softmeans.charts.film import Film
from softmeans.player.assets import STYLE
from softmeans.player.payload import pack

# Not async: Streamlit runs a clean-up that arrives late at once, which would remove the player.
LOADER = """
export default function (component) {
  const loading = import(new URL("softmeans-player/streamlit.js", location.href));
  loading.then(({ mount }) => mount(component));
  return () => loading.then(({ unmount }) => unmount(component));
}
"""


@dataclass(frozen=True)
class Gesture:
    """What the user did. Positions are on the panel's axes."""

    kind: Literal["add", "move", "remove", "stroke", "pick", "rest", "resume", "next", "previous"]
    frame: int = 0
    panel: int = 0
    index: int = 0  # of the centre
    path: Sequence[Sequence[float]] = ()
    continues: bool = False  # a later part of a drag that was already reported


Handler = Callable[[Gesture], object]


def play(film: Film, key: str, handlers: Mapping[str, Handler]) -> None:
    """Show a film. The handler for a gesture's kind runs before the rerun that it causes."""

    def report() -> None:
        sent = st.session_state[key].get("gesture")
        if sent and sent["kind"] in handlers:
            handlers[sent["kind"]](Gesture(**sent))

    # Registered on each call, since the registry belongs to the running server, not the module.
    player = st.components.v2.component("player", js=LOADER, css=STYLE, isolate_styles=False)
    player(key=key, data=pack(replace(film, gestures=list(handlers))), on_gesture_change=report)
