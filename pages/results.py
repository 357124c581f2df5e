from functools import partial

import streamlit as st

from softmeans.charts.portrait import picture_film, profile_film, silhouette_film
from softmeans.report import report
from softmeans.results import Method
from softmeans.ui import fits, results_panel
from softmeans.ui.controls import choose, covariance_control, k_control
from softmeans.ui.evidence_panel import stability_panel
from softmeans.ui.page import open_page, show
from softmeans.ui.session import kept, scene
from softmeans.ui.text import plain

METHODS = {"verdict": "The verdict", "kmeans": "k-means", "mixture": "Mixture"}
DETAILS = [
    "Centres",
    "Profile",
    "Typical rows",
    "Silhouette",
    "Stability",
    "Known labels",
    "Another file",
]
MOST_UNSCROLLED = 6  # clusters

page, now = open_page("results"), scene()
with page.toolbar:
    choose("Clusters from", "result", METHODS, "The verdict finds K by itself: see Choose K.")
    if now.result == "verdict":
        method = Method("verdict", 0, k_max=now.k_max or None)
    elif now.result == "kmeans":
        method = Method("kmeans", k_control(page))
    else:
        method = Method("mixture", k_control(page), covariance_control(page.prepared))

view = page.view
clustering, legend, summary = fits.clustering(page.prepared, method, now.reference)
unsplit = now.result == "verdict" and clustering.k == 1
st.markdown(f"**{plain(summary)}** {'To split it anyway, choose k-means.' if unsplit else ''}")
picture, cards = st.columns([1, 1], gap="large")
with cards, st.container(height=460 if clustering.k > MOST_UNSCROLLED else "content"):
    names = results_panel.cluster_cards(clustering, legend)
with picture:
    show(picture_film(view, clustering, legend, names))
with page.corner:
    write_report = partial(report, view, clustering, legend, names, summary)
    results_panel.downloads(clustering, names, write_report)

detail = st.segmented_control(
    "Details", required=True, label_visibility="collapsed", **kept("detail", options=DETAILS)
)
match detail:
    case "Centres":
        results_panel.centers_table(clustering, names)
    case "Profile" | "Silhouette" if clustering.k == 1:
        st.markdown("This compares clusters, and there is only one.")
    case "Profile":
        show(profile_film(clustering, names), "detail")
    case "Typical rows":
        results_panel.example_rows(clustering, names)
    case "Silhouette":
        show(silhouette_film(clustering, legend, names), "detail")
    case "Stability":
        stability_panel(clustering, legend)
    case "Known labels":
        results_panel.known_labels(clustering, names)
    case "Another file":
        results_panel.second_file(clustering, names)
if notes := (*page.prepared.notes, *clustering.notes):
    st.caption(plain(" ".join(notes)))
