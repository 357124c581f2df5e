import streamlit as st

from softmeans.charts.runs import trailer_film
from softmeans.ui import fits, reels
from softmeans.ui.menu import MENU
from softmeans.ui.page import open_page
from softmeans.ui.session import scene
from softmeans.ui.starts import current_start, show_editable

page = open_page("home")
stage, guide = st.columns([2, 1], gap="large")

with guide:
    st.markdown(
        "This is **k-means**, sorting dots into clusters. Each dot is a row of a table, and each "
        "numbered disc is the centre of a cluster. Drag one and see what happens."
    )
    for entry in list(MENU.values())[1:]:
        with st.container(gap=None):
            st.page_link(entry.page(), label=f"**{entry.title}**")
            st.caption(entry.purpose)

with stage:
    start = current_start(page, min(scene().k, fits.most_k(page.prepared)))
    run = reels.lloyd(page.view, start)
    show_editable(page, trailer_film(run), [run], start)
