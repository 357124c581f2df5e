from functools import partial

import streamlit as st

from softmeans.charts.clusters import picture_film
from softmeans.documents.report import report
from softmeans.results import Method, Scorer
from softmeans.tables import TableError
from softmeans.ui.panels.cards import cluster_cards
from softmeans.ui.panels.details import details_panel
from softmeans.ui.panels.downloads import downloads
from softmeans.ui.panels.scoring import model_panel
from softmeans.ui.state.names import with_names
from softmeans.ui.state.session import scene
from softmeans.ui.widgets.chart import show
from softmeans.ui.widgets.method import method_controls
from softmeans.ui.widgets.page import open_page
from softmeans.ui.widgets.text import plain
from softmeans.ui.work import fits

MOST_UNSCROLLED = 6  # clusters

page = open_page("results")
with page.toolbar:
    choice = method_controls(page)
if isinstance(choice, Scorer):
    model_panel(choice)
    st.stop()

view = page.view
try:
    found = fits.analysis(page.prepared, choice) if isinstance(choice, Method) else choice
except TableError as error:
    page.refuse(str(error))
analysis, legend = with_names(found), fits.legend_of(found, scene().placed)

unsplit = found.method.name == "verdict" and found.k == 1
st.markdown(f"**{plain(found.headline)}** {'To split it anyway, choose Recommended.' * unsplit}")
picture, cards = st.columns([1, 1], gap="large")
with cards, st.container(height=460 if found.k > MOST_UNSCROLLED else "content"):
    cluster_cards(found, analysis.given_names, legend)
with picture:
    show(picture_film(view, analysis, legend))
with page.corner:
    downloads(analysis, partial(report, view, analysis, legend))

details_panel(found, legend)
