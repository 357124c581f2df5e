"""Runs on every visit and every change: the menu, then the chosen page."""

import streamlit as st

from softmeans.ui.address import write_address
from softmeans.ui.menu import MENU
from softmeans.ui.session import arrive
from softmeans.ui.turns import taking_turns
from softmeans.ui.visit import visit

st.set_page_config(page_title="Softmeans", page_icon="🫧", layout="wide")
page = st.navigation([entry.page() for entry in MENU.values()], position="top")
arrive(page.url_path)
write_address()
with taking_turns():
    page.run()
if upload := visit().upload:
    upload.pack()  # last, since nobody is waiting for it
