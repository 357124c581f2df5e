from dataclasses import replace

import streamlit as st

from algorithms import KERNEL_ROW_LIMIT
from softmeans.charts.criteria import for_a_room
from softmeans.player import Gesture
from softmeans.results import Method
from softmeans.results.reasons import advice
from softmeans.results.verdict_wording import caveats, curve_caveats, explanation
from softmeans.server.scheduling import lower_priority
from softmeans.ui.panels.evidence import evidence_panel
from softmeans.ui.state.scene import MOST_K
from softmeans.ui.state.session import change, scene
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
picked = now.k if now.result == "recommended_at_k" else None
with page.first_look():
    choice = fits.k_choice(prepared, search)
    best = fits.analysis(prepared, Method("recommended", k_max=search.k_max))
verdict = explanation(choice, prepared)
with st.container(horizontal=True, vertical_alignment="center", key="verdict"):
    st.subheader(plain(verdict), anchor=False, width="stretch")
    if choice.curved and len(prepared.X) <= KERNEL_ROW_LIMIT and st.button("Try kernel k-means"):
        go_to_results("kernel", k=min(max(choice.k, 2), MOST_K))
    if picked and st.button(f"Use K = {picked}"):
        go_to_results("recommended_at_k")
    if st.button("Use the recommendation", type="primary", icon=":material/arrow_forward:"):
        go_to_results("recommended", k=min(best.k, MOST_K))
small_print = [advice(best), *caveats(choice, prepared), *curve_caveats(choice)]
st.container(key="later-caveats").caption(plain(" ".join(small_print)))


def pick_k(click: Gesture) -> None:
    k = min(max(round(click.path[0][0]), 1), len(choice.inertia), MOST_K)
    change(result="recommended_at_k", k=k)


# The twin costs as much again, so the user's own curves are shown first.
twin = (hash(prepared), search, now.twin)
waiting = now.twin != "none" and visit().twin_shown != twin
film = films.criteria(page.view, search, "none" if waiting else now.twin)
key = "Each ring is that criterion's textbook pick."
if now.twin != "none":
    key += " Dotted lines are the noise twin."
film = replace(
    film, hint="Click the flow to pick K.", key=f"{key} {page.view.note}", lead=[verdict]
)
show(
    for_a_room(film) if now.present else film,
    identity=(prepared, search, picked),
    start=now.step if now.step >= 0 else picked,
    pick=pick_k,
    rest=lambda gesture: change(step=gesture.frame),
)
page.offer_file(film)
with st.container(key="last-evidence"):
    evidence_panel(prepared, search)
if waiting:
    lower_priority()
    films.criteria(page.view, search, now.twin)
    visit().twin_shown = twin
    st.rerun()
