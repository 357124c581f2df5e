"""Runs on every visit and every change: the menu, then the chosen page.

Its variables outlive the visit, so none may hold a visitor's data.
"""

import streamlit as st

from softmeans.server.departures import note_visitor
from softmeans.server.scheduling import scheduled
from softmeans.server.startup import wait_for_imports

note_visitor()
st.set_page_config(page_title="Softmeans", page_icon="🫧", layout="wide")
wait_for_imports()

from softmeans.ui.widgets.menu import MENU  # noqa: E402
from softmeans.ui.widgets.tab import arrive  # noqa: E402
from softmeans.ui.work.progress import status  # noqa: E402

page = st.navigation([entry.page() for entry in MENU.values()], position="top")
status.set(st.empty())
with scheduled():
    arrive(page.url_path)
    page.run()
