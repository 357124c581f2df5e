"""Puts a film on the page."""

from dataclasses import replace
from functools import partial

import streamlit as st

from softmeans.charts.film import Film
from softmeans.documents.html_page import film_page
from softmeans.player import Handler, play
from softmeans.ui.state.session import change, scene
from softmeans.ui.state.visit import Opening, uninterrupted, visit


def show(
    film: Film,
    key: str = "main",
    identity: object = None,
    start: int | None = None,
    **handlers: Handler,
) -> None:
    """Play a film. It restarts only when `identity` changes; `start` opens it paused on a frame."""
    page = visit().page
    key, identity = f"{page}/film/{key}", name_of(identity or film)
    # The opening frame stays fixed, so that a pause does not resend the whole film.
    opening = visit().openings.get(key)
    if key not in st.session_state or not opening or opening.identity != identity:
        opening = visit().openings[key] = Opening(identity, start)
    if film.timeline and opening.frame is not None:
        frame = min(opening.frame, len(film.timeline.ticks) - 1)
        film = replace(film, timeline=replace(film.timeline, start=frame, autoplay=False))
    # A pause can be heard after the film or the page has changed, where its frame means nothing.
    if rest := handlers.get("rest"):
        handlers["rest"] = lambda one: (one.film, visit().page) == (identity, page) and rest(one)
    handlers = {kind: uninterrupted()(handler) for kind, handler in handlers.items()}
    play(replace(film, identity=identity, presenting=scene().present), key, handlers)


def name_of(identity: object) -> str:
    """What a gesture calls the film that it was made on."""
    return str(hash(identity))


def show_run(film: Film, identity: object = None, **handlers: Handler) -> None:
    """A film of steps, whose paused frame goes into the address."""
    handlers |= {
        "rest": lambda gesture: change(step=gesture.frame),
        "resume": lambda _: change(step=-1),
    }
    show(film, "main", identity, scene().step if scene().step >= 0 else None, **handlers)


def download_button(film: Film, label: str = "HTML") -> None:
    st.download_button(
        label,
        partial(film_page, film),
        f"{film.name}.html",
        "text/html",
        on_click="ignore",
        icon=":material/download:",
        type="tertiary",
        help="Save this as a Plotly figure, in one file that plays in any browser, offline.",
    )
