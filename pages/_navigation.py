"""Runs on every visit and every change: the menu, then the chosen page."""

import streamlit as st

from softmeans.server.scheduling import scheduled
from softmeans.ui.state.visit import visit
from softmeans.ui.widgets.address import arrive, write_address
from softmeans.ui.widgets.menu import MENU

st.set_page_config(page_title="Softmeans", page_icon="🫧", layout="wide")
page = st.navigation([entry.page() for entry in MENU.values()], position="top")
arrive(page.url_path)
write_address()
with scheduled():
    page.run()
if upload := visit().upload:
    upload.pack()  # last, since nobody is waiting for it
