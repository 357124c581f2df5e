from dataclasses import replace

import streamlit as st

from algorithms import KERNEL_ROW_LIMIT
from softmeans.results.verdict_wording import caveats, curve_caveats
from softmeans.server.scheduling import lower_priority
from softmeans.ui.panels.evidence import evidence_panel
from softmeans.ui.state.scene import MOST_K
from softmeans.ui.state.session import scene
from softmeans.ui.state.visit import visit
from softmeans.ui.widgets.chart import show
from softmeans.ui.widgets.controls import select
from softmeans.ui.widgets.page import go_to_results, open_page
from softmeans.ui.widgets.text import plain
from softmeans.ui.work import films, fits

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

prepared, search = page.prepared, fits.Search(now.k_max or None, now.reference)
choice = fits.k_choice(prepared, search)
k = min(choice.k, MOST_K)
with st.container(horizontal=True, vertical_alignment="center"):
    st.subheader(plain(choice.explanation), anchor=False, width="stretch")
    if choice.curved and len(prepared.X) <= KERNEL_ROW_LIMIT and st.button("Try kernel k-means"):
        go_to_results("kernel", k=max(k, 2))
    if st.button("Use this verdict", type="primary", icon=":material/arrow_forward:"):
        go_to_results("verdict", k=k)
with st.container():
    if sentences := [*caveats(choice), *curve_caveats(choice)]:
        st.caption(plain(" ".join(sentences)))

# The twin costs as much again, so the user's own curves are shown first.
twin = (hash(prepared), search, now.twin)
waiting = now.twin != "none" and visit().twin_shown != twin
film = films.criteria(page.view, search, "none" if waiting else now.twin)
key = "Each ring is that criterion's textbook pick."
if now.twin != "none":
    key += " Dotted lines are the noise twin."
show(
    replace(film, hint=f"{key} More evidence is below. {page.view.note}"),
    identity=(prepared, search),
)
page.offer_file(film)
evidence_panel(prepared, search)
if waiting:
    lower_priority()
    films.criteria(page.view, search, now.twin)
    visit().twin_shown = twin
    st.rerun()
