"""The frame of a page: its heading, the data's name, a toolbar and a place for notes."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NoReturn

import streamlit as st

from softmeans.charts.film import Film
from softmeans.charts.view import View
from softmeans.results import Analysis
from softmeans.tables import Prepared, TableError
from softmeans.tables.shaping import shaped
from softmeans.tables.wording import counted
from softmeans.ui.state.place import Place
from softmeans.ui.state.scene import DRAWING
from softmeans.ui.state.session import change, scene
from softmeans.ui.state.visit import visit
from softmeans.ui.widgets.axes import axes_control
from softmeans.ui.widgets.binding import bound, inside
from softmeans.ui.widgets.chart import download_button, show
from softmeans.ui.widgets.menu import MENU
from softmeans.ui.widgets.text import plain
from softmeans.ui.widgets.uploads import read_waiting_upload
from softmeans.ui.work import films, fits
from softmeans.ui.work.progress import status
from softmeans.ui.work.sources import prepared_from, table_and_recipe

LONGEST_NAME = 28
MANY_CELLS = 150_000
STYLE = Path(__file__).with_name("page.css")


@dataclass
class Page:
    heading: Place
    controls: Place
    corner: Place  # beside the toolbar, for ways to take something away
    notices: Place

    @property
    def toolbar(self) -> AbstractContextManager[None]:
        return inside(self.controls, folded=scene().present)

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
        return self.view_of(None)

    def view_of(self, found: Analysis | None) -> View:
        """The picture of the data. Asking for it also offers a choice of axes, if there is one."""
        with self.heading:
            along = axes_control(self.prepared, can_separate=bool(found and found.fit.is_split))
        if along == "separating":
            assert found
            return fits.separating_view(found)
        return fits.view_of(self.prepared, along)

    @contextmanager
    def first_look(self) -> Iterator[None]:
        """A large table's dots, while the page's first fit to it is on its way."""
        place, asked = st.empty(), (hash(self.prepared), visit().page)
        if self.prepared.X.size > MANY_CELLS and visit().looked_at != asked:
            with place.container():
                show(films.unclustered(fits.view_of(self.prepared, None)), "first look")
        yield
        place.empty()
        visit().looked_at = asked

    def refuse(self, message: str) -> NoReturn:
        self.notices.info(plain(message), icon=":material/info:")
        if visit().page != "data":
            self.notices.page_link(MENU["data"].page(), label="Go to the Data page")
        st.stop()

    def tell(self, note: str) -> None:
        self.notices.caption(f":material/info: {plain(note)}")

    def offer_file(self, film: Film) -> None:
        with self.corner:
            download_button(film)

    def offer_results(self, method: str) -> None:
        """A button that takes the fit on screen to Results."""
        about = "Describe, name and download the clusters that this run ends with."
        look: dict[str, Any] = {"icon": ":material/arrow_forward:", "type": "tertiary"}
        if self.corner.button("Use this fit", help=about, **look):
            go_to_results(method)


def _data_link(place: Place) -> None:
    source, recipe = table_and_recipe(scene())
    table = shaped(source, recipe.steps)
    short = table.name if len(table.name) <= LONGEST_NAME else table.name[:LONGEST_NAME] + "…"
    label = f"{plain(short)} · {counted(len(table.frame), 'row')}"
    place.page_link(MENU["data"].page(), label=label, help="The data that all pages share")


def go_to_results(method: str, **changes: Any) -> NoReturn:
    change(result=method, saved=False, **changes)
    st.switch_page(MENU["results"].page())


def open_page(
    name: str, heading: str = "", lead: str | None = None, names_data: bool = True
) -> Page:
    st.html(STYLE)
    entry, presenting = MENU[name], scene().present
    top = st.container(horizontal=True, vertical_alignment="center", gap="medium", key="heading")
    top.header(heading or entry.title, anchor=False, width="content")
    lead = entry.purpose if lead is None else lead
    middle = top.container(horizontal=True, vertical_alignment="center", wrap=False, key="lead")
    middle.markdown("" if presenting else lead, width="stretch")
    status.set(middle.empty())  # beside the lead, which gives way, so that the page keeps still
    toolbar: Place
    corner: Place
    beside = top.container(horizontal=True, vertical_alignment="center", width="content")
    if presenting:
        toolbar = corner = beside.popover("Settings", icon=":material/tune:", type="tertiary")
    read_waiting_upload()

    if names_data:
        _data_link(top)
    top.toggle("Present", **bound("present"), help="Large type and no clutter, for a room")

    if not presenting:
        row = st.container(horizontal=True, vertical_alignment="bottom", key="toolbar")
        toolbar = row.container(horizontal=True, vertical_alignment="bottom")
        corner = row.container(horizontal=True, width="content")
    notices = st.container()
    for note in visit().notes:
        notices.warning(plain(note), icon=":material/warning:")
    if visit().has_own_work and not visit().kept_by_browser:
        notices.warning(
            "This browser cannot keep your work. Save it on Results before you refresh."
        )
    return Page(beside, toolbar, corner, notices)
