"""The frame of a page: its heading, the data's name, a toolbar and a place for notes."""

from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import NoReturn

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from softmeans.charts.film import Film
from softmeans.charts.view import View
from softmeans.player import Handler, film_page, play
from softmeans.tables import Prepared, TableError
from softmeans.tables.wording import counted
from softmeans.ui import fits
from softmeans.ui.axes_control import axes_control
from softmeans.ui.menu import MENU
from softmeans.ui.progress import status
from softmeans.ui.scene import DRAWING
from softmeans.ui.session import bound, change, scene
from softmeans.ui.sources import prepared_from, table_and_recipe
from softmeans.ui.text import plain
from softmeans.ui.uploads import read_waiting_upload
from softmeans.ui.visit import visit

LONGEST_NAME = 28


@dataclass
class Page:
    heading: DeltaGenerator
    toolbar: DeltaGenerator
    corner: DeltaGenerator  # beside the toolbar, for ways to take something away
    notices: DeltaGenerator

    @cached_property
    def prepared(self) -> Prepared:
        """The shared data. If there is none to use, the page ends here and says why."""
        table, recipe = table_and_recipe(scene())
        if scene().data == DRAWING and table.frame.empty:
            self.refuse("Your drawing is still empty. Paint some points on the Data page.")
        try:
            return prepared_from(table, recipe)
        except TableError as error:
            self.refuse(str(error))

    @cached_property
    def view(self) -> View:
        """The picture of the data. Asking for it also offers a choice of axes, if there is one."""
        names = self.prepared.names
        with self.heading:
            pair = axes_control(names) if len(names) > 2 else None
        return fits.view_of(self.prepared, pair)

    def refuse(self, message: str) -> NoReturn:
        self.notices.info(plain(message), icon=":material/info:")
        if visit().page != "data":
            self.notices.page_link(MENU["data"].page(), label="Go to the Data page")
        st.stop()

    def tell(self, note: str) -> None:
        self.notices.caption(f":material/info: {plain(note)}")

    def offer_file(self, film: Film) -> None:
        self.corner.download_button(
            "HTML",
            partial(film_page, film),
            f"{film.name}.html",
            "text/html",
            on_click="ignore",
            icon=":material/download:",
            type="tertiary",
            help="Save this as one file that plays in any browser, offline.",
        )


def open_page(name: str, heading: str = "", lead: str | None = None) -> Page:
    entry, presenting = MENU[name], scene().present
    top = st.container(horizontal=True, vertical_alignment="center", gap="medium")
    top.header(heading or entry.title, anchor=False, width="content")
    lead = entry.purpose if lead is None else lead
    middle = top.container(horizontal=True, vertical_alignment="center", wrap=False)
    middle.markdown("" if presenting else lead, width="stretch")
    status.set(middle.empty())  # beside the lead, which gives way, so that the page keeps still
    toolbar: DeltaGenerator
    corner: DeltaGenerator
    beside = top.container(horizontal=True, width="content", gap="medium")
    if presenting:
        toolbar = corner = beside.popover("Settings", icon=":material/tune:", type="tertiary")
    read_waiting_upload()

    table, _ = table_and_recipe(scene())
    short = table.name if len(table.name) <= LONGEST_NAME else table.name[:LONGEST_NAME] + "…"
    label = f"{plain(short)} · {counted(len(table.frame), 'row')}"
    top.page_link(MENU["data"].page(), label=label, help="The data that all pages share")
    top.toggle("Present", **bound("present"), help="Large type and no clutter, for a room")

    if not presenting:
        row = st.container(horizontal=True, vertical_alignment="bottom")
        toolbar = row.container(horizontal=True, vertical_alignment="bottom")
        corner = row.container(horizontal=True, width="content")
    notices = st.container()
    for note in visit().notes:
        notices.warning(plain(note), icon=":material/link_off:")
    return Page(beside, toolbar, corner, notices)


def show(
    film: Film,
    key: str = "main",
    take: object = None,
    start: int | None = None,
    **handlers: Handler,
) -> None:
    """Play a film. It restarts only when `take` changes, and `start` opens it paused on a frame."""
    key, take = f"{visit().page}/film/{key}", str(hash(take or film))
    # The opening frame is fixed for the take, so that a pause does not resend the whole film.
    opened = visit().choices.get(key)
    if key not in st.session_state or not opened or opened[0] != take:
        opened = visit().choices[key] = (take, start)
    if film.timeline and opened[1] is not None:
        frame = min(opened[1], len(film.timeline.ticks) - 1)
        film = replace(film, timeline=replace(film.timeline, start=frame, autoplay=False))
    play(replace(film, take=take, staged=scene().present), key, handlers)


def show_run(film: Film, take: object = None, **handlers: Handler) -> None:
    """A film of steps, whose paused frame goes into the address."""
    handlers |= {
        "rest": lambda gesture: change(step=gesture.frame),
        "resume": lambda _: change(step=-1),
    }
    show(film, "main", take, scene().step if scene().step >= 0 else None, **handlers)
