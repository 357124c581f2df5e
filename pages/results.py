import streamlit as st

from softmeans.results import Method, Scorer
from softmeans.results.methods import clusterer_for
from softmeans.tables import TableError
from softmeans.ui.panels.cards import cluster_cards
from softmeans.ui.panels.details import details_panel
from softmeans.ui.panels.downloads import downloads
from softmeans.ui.panels.scoring import model_panel
from softmeans.ui.panels.selection import selectable_picture, selected_rows, selection_panel
from softmeans.ui.state.edits import edits_of
from softmeans.ui.state.names import with_names
from softmeans.ui.state.session import scene
from softmeans.ui.widgets.method import method_controls
from softmeans.ui.widgets.page import open_page
from softmeans.ui.widgets.text import plain
from softmeans.ui.work import fits

page = open_page("results")
with page.toolbar:
    choice = method_controls(page)
if isinstance(choice, Scorer):
    model_panel(choice)
    st.stop()

with page.first_look():
    try:
        unedited = fits.analysis(page.prepared, choice) if isinstance(choice, Method) else choice
    except TableError as error:
        page.refuse(str(error))
    found, legend = fits.edited(unedited, edits_of(unedited), scene().placed)
analysis, view, clusterer = with_names(found), page.view_of(found), clusterer_for(found.method)

unsplit = unedited.k == found.k == 1 and not ("k" in clusterer.settings or clusterer.recommends)
headline = f"**{plain(found.headline)}** {'To split it anyway, choose Recommended.' * unsplit}"
st.container(key="large-headline").markdown(headline)
picture, beside = st.columns([1, 1], gap="large")
with picture:
    selectable_picture(view, analysis, legend)
with beside, st.container(key="large-clusters"):
    if (rows := selected_rows(view)) is None:
        cluster_cards(unedited, found, legend)
    else:
        selection_panel(analysis, rows)
with page.corner:
    downloads(analysis, view, legend)

with st.container(key="last-large-details"):
    details_panel(found, legend)
