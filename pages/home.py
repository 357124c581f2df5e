import streamlit as st

from softmeans.charts.runs import looping_film
from softmeans.ui.state.session import scene
from softmeans.ui.widgets.chart import download_button
from softmeans.ui.widgets.menu import MENU
from softmeans.ui.widgets.page import open_page
from softmeans.ui.widgets.starts import current_start, show_editable, undo_button
from softmeans.ui.work import films

page = open_page("home")
stage, guide = st.columns([2, 1], gap="large")

with guide:
    st.markdown(
        "This is **k-means**, sorting dots into clusters. Each dot is a row of a table, and each "
        "numbered disc is the centre of a cluster. Drag one and see what happens."
    )
    buttons = st.container(horizontal=True, vertical_alignment="center")
    links = st.container(gap="xsmall")
    for entry in list(MENU.values())[1:]:
        with links.container(gap=None):
            st.page_link(entry.page(), label=f"**{entry.title}**")
            st.caption(entry.purpose)

with stage:
    with page.first_look():
        start = current_start(page)
        run = films.lloyd(page.view, start)
    film = looping_film(run)
    show_editable(page, film, [run], start)
with buttons:
    undo_button(disabled=not scene().placed, type="tertiary")
    download_button(film, "Save this animation")
