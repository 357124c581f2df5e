"""The player as a Streamlit component."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path

import streamlit as st

from softmeans.charts.film import Film
from softmeans.charts.traces import in_traces
from softmeans.player.gesture import Gesture
from softmeans.player.payload import pack
from softmeans.player.saving import save_picture

STYLE = (Path(__file__).parent / "web" / "player.css").read_text(encoding="utf-8")

# Not async: Streamlit runs a clean-up that arrives late at once, which would remove the player.
LOADER = """
export default function (component) {
  const loading = import(new URL("softmeans-player/streamlit.js", location.href));
  loading.then(({ mount }) => mount(component));
  return () => loading.then(({ unmount }) => unmount(component));
}
"""


Handler = Callable[[Gesture], object]


def play(film: Film, key: str, handlers: Mapping[str, Handler]) -> None:
    """Show a film. The handler for a gesture's kind runs before the rerun that it causes."""
    to_save = f"{key}/save"
    handlers = {**handlers, "save": lambda gesture: st.session_state.update({to_save: gesture})}

    def report() -> None:
        sent = st.session_state[key].get("gesture")
        if sent and sent["kind"] in handlers:
            handlers[sent["kind"]](Gesture(**sent))

    follows_a_drag = film.timeline or any(
        panel.tool not in (None, "select") for panel in film.panels
    )
    drawn = replace(film if follows_a_drag else in_traces(film), gestures=list(handlers))
    # Registered on each call, since the registry belongs to the running server, not the module.
    player = st.components.v2.component("player", js=LOADER, css=STYLE, isolate_styles=False)
    with st.container(gap=None):
        player(key=key, data=pack(drawn), on_gesture_change=report)
        if asked := st.session_state.get(to_save):
            save_picture(film, asked)
            del st.session_state[to_save]
