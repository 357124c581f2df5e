import streamlit as st

from softmeans.tables import EXAMPLES, Prepared, TableError
from softmeans.tables.shaping import shaped
from softmeans.ui.panels.columns import columns_table
from softmeans.ui.panels.drawing import show_canvas
from softmeans.ui.panels.recipe import preview, recipe_controls
from softmeans.ui.panels.source import source_panel
from softmeans.ui.panels.steps import grouping_offer, step_controls
from softmeans.ui.state.scene import DRAWING, UPLOAD
from softmeans.ui.state.session import scene
from softmeans.ui.widgets.chart import show
from softmeans.ui.widgets.menu import MENU
from softmeans.ui.widgets.page import open_page
from softmeans.ui.widgets.text import plain
from softmeans.ui.work import films
from softmeans.ui.work.sources import prepared_from, table_and_recipe

page = open_page("data")
source, recipe = table_and_recipe(scene())
left, right = st.columns([6, 13], gap="medium")
# A real table's columns come first. For made-up data, the picture does.
first, second = right.container(), right.container()
columns, picture = (first, second) if scene().data in (UPLOAD, *EXAMPLES) else (second, first)

with left:
    source_panel()
if scene().data == DRAWING:
    with picture:
        show_canvas(source)
    if source.frame.empty:
        st.stop()

try:
    prepared: Prepared | None = prepared_from(source, recipe)
except TableError:
    prepared = None  # The picture says why, and the columns stay to mend it.
table = shaped(source, recipe.steps)
with columns:
    grouping_offer(source, recipe)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        recipe_controls(table, recipe)
        step_controls(source, recipe)
    columns_table(source, recipe, prepared)
    if prepared and (notes := (*table.notes[len(source.notes) :], *prepared.notes)):
        st.caption(plain(" ".join(notes)))
with picture:
    if scene().data != DRAWING:
        show(films.unclustered(page.view))
with left, st.container(horizontal=True):
    for name, label in [("kmeans", "Watch k-means"), ("choose_k", "Find the clusters")]:
        st.page_link(MENU[name].page(), label=f"**{label}**")

st.subheader("Rows", anchor=False)
preview(table)
