import streamlit as st

from softmeans.ui.panels.drawing import show_canvas
from softmeans.ui.panels.recipe import (
    advice_cards,
    columns_table,
    preparation_notes,
    preview,
    recipe_controls,
)
from softmeans.ui.panels.source import source_panel
from softmeans.ui.state.scene import DRAWING
from softmeans.ui.state.session import scene
from softmeans.ui.widgets.chart import show
from softmeans.ui.widgets.menu import MENU
from softmeans.ui.widgets.page import open_page
from softmeans.ui.work import films
from softmeans.ui.work.sources import table_and_recipe

page = open_page("data")
table, recipe = table_and_recipe(scene())
source, preparation, picture = st.columns([6, 5, 7], gap="medium")

with source:
    source_panel()
with preparation:
    recipe_controls(table, recipe)
with picture:
    if scene().data == DRAWING:
        show_canvas(table)
        if table.frame.empty:
            st.stop()
    else:
        show(films.unclustered(page.view))
with preparation:
    preparation_notes(page.prepared)
with source:
    advice_cards(page.prepared)
with picture, st.container(horizontal=True, horizontal_alignment="right"):
    for name, label in [("kmeans", "Watch k-means"), ("choose_k", "Find the clusters")]:
        st.page_link(MENU[name].page(), label=f"**{label}**")

columns, rows = st.columns([2, 3], gap="medium")
with columns:
    st.subheader("Columns", anchor=False)
    columns_table(page.prepared)
with rows:
    st.subheader("Rows", anchor=False)
    preview(table)
