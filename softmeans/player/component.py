"""The player as a Streamlit component."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from threading import Lock

import streamlit as st

from softmeans.charts.film import Film
from softmeans.charts.traces import in_traces
from softmeans.player.gesture import UNANSWERED, Gesture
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


@dataclass
class Heard:
    """The numbers of a player's latest gesture, and of the latest that it wants an answer to."""

    latest: int = 0
    answered: int = 0
    lock: Lock = field(default_factory=Lock)  # An outdated run may still be at work.

    def apply(self, gesture: Gesture, handlers: Mapping[str, Handler]) -> None:
        """Once only, and not counted until it is done. The player repeats each until answered."""
        with self.lock:
            if gesture.number > self.latest:
                handlers.get(gesture.kind, lambda _: None)(gesture)
                self.latest = gesture.number
                self.answered = self.answered if gesture.kind in UNANSWERED else gesture.number


def play(film: Film, key: str, handlers: Mapping[str, Handler]) -> None:
    """Show a film. The handler for a gesture's kind runs before the rerun that it causes."""
    to_save = f"{key}/save"
    handlers = {**handlers, "save": lambda gesture: st.session_state.update({to_save: gesture})}

    heard = st.session_state.setdefault(f"{key}/heard", Heard())

    def report() -> None:
        for sent in st.session_state.get(key, {}).get("gestures") or ():
            heard.apply(Gesture(**sent), handlers)

    # When runs overlap, Streamlit can take a new value in without calling back.
    latest = heard.latest
    report()
    if heard.latest != latest:
        st.rerun()

    drawn = in_traces(film) if _is_plotlys_alone(film) else film
    drawn = replace(drawn, gestures=list(handlers), heard=heard.answered)
    # Registered on each call, since the registry belongs to the running server, not the module.
    player = st.components.v2.component("player", js=LOADER, css=STYLE, isolate_styles=False)
    with st.container(gap=None):
        player(key=key, data=pack(drawn), on_gestures_change=report)
        if asked := st.session_state.get(to_save):
            save_picture(film, asked)
            del st.session_state[to_save]


def _is_plotlys_alone(film: Film) -> bool:
    """The canvas is only for what must follow a drag."""
    return not film.timeline and all(panel.tool in (None, "select") for panel in film.panels)
