from dataclasses import replace

import streamlit as st

from softmeans.ui import fits, reels
from softmeans.ui.controls import select
from softmeans.ui.evidence_panel import evidence_panel
from softmeans.ui.menu import MENU
from softmeans.ui.page import open_page, show
from softmeans.ui.scene import MOST_K
from softmeans.ui.session import change, scene
from softmeans.ui.text import plain
from softmeans.ui.turns import step_aside
from softmeans.ui.visit import visit

RANGES = {0: "As far as needed"} | {k: f"K = {k}" for k in range(2, MOST_K + 1)}
TWINS = {
    "gaussian": "One Gaussian",
    "uniform": "Uniform noise",
    "shuffled": "Shuffled columns",
    "none": "None",
}
REFERENCES = {"pca": "Principal axes", "box": "Columns' box"}

page, now = open_page("choose_k"), scene()
with page.toolbar:
    select("Search up to", "k_max", RANGES)
    select("Noise twin", "twin", TWINS, "Data with no clusters, put through the same tests.")
    select("Gap's reference", "reference", REFERENCES, "The box that the gap fills with noise.")

prepared, search = page.prepared, fits.Search(now.k_max, now.reference)
choice = fits.verdict(prepared, search)
with st.container(horizontal=True, vertical_alignment="center"):
    st.subheader(plain(choice.explanation), anchor=False, width="stretch")
    if st.button("Use this verdict", type="primary", icon=":material/arrow_forward:"):
        change(result="verdict", k=min(choice.k, MOST_K))
        st.switch_page(MENU["results"].page())
with st.container():
    if choice.caveats:
        st.caption(plain(" ".join(choice.caveats)))

# The twin costs as much again, so the user's own curves are shown first.
twin = (hash(prepared), search, now.twin)
waiting = now.twin != "none" and visit().choices.get("twin shown") != twin
film = reels.criteria(page.view, search, "none" if waiting else now.twin)
key = "Each ring is that criterion's textbook pick."
if now.twin != "none":
    key += " Dotted lines are the noise twin."
show(replace(film, hint=f"{key} More evidence is below. {page.view.note}"), take=(prepared, search))
page.offer_file(film)
evidence_panel(prepared, search)
if waiting:
    step_aside()
    reels.criteria(page.view, search, now.twin)
    visit().choices["twin shown"] = twin
    st.rerun()
