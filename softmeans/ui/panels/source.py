"""The Data page's left side: where the table comes from."""

import streamlit as st

from softmeans.tables import EXAMPLES, SHAPES
from softmeans.ui.panels.drawing import drawing_tools
from softmeans.ui.panels.intake import intake_panel
from softmeans.ui.state.scene import DRAWING, SETTINGS, SPREADS, UPLOAD
from softmeans.ui.state.session import change, scene
from softmeans.ui.state.visit import visit
from softmeans.ui.widgets.binding import bound, tie
from softmeans.ui.widgets.controls import select
from softmeans.ui.widgets.text import plain

SIZES = [10, 20, 50, 100, 200, 300, 500, 1_000, 2_000, 5_000, 10_000, 100_000, 1_000_000]


def source_panel() -> None:
    intake_panel()
    data, choices = scene().data, visit().choices
    if data in EXAMPLES:
        choices.example = data
    elif data in SHAPES:
        choices.shape = data
    kinds = {"Example": choices.example, "Generate": choices.shape, "Draw": DRAWING}
    kinds = ({"Your file": UPLOAD} if visit().table else {}) | kinds
    kind = next((name for name in kinds if kinds[name] == data), None)
    st.segmented_control(
        "Data to use",
        required=True,
        width="stretch",
        **tie("kind", kind, lambda new: change(data=kinds[new]), list(kinds)),
    )
    if kind == "Example":
        titles = {key: example.title for key, example in EXAMPLES.items()}
        select("Example", "data", titles, width="stretch")
        st.markdown(EXAMPLES[data].about)
        st.caption(f"From {EXAMPLES[data].credit}.")
    elif kind == "Generate":
        _generator()
    elif kind == "Draw":
        drawing_tools()
    elif table := visit().table:
        st.markdown(plain(" ".join(table.notes)))


def _generator() -> None:
    now = scene()
    titles = {key: shape.title for key, shape in SHAPES.items()}
    select("Shape", "data", titles, SHAPES[now.data].about, width="stretch")
    ungrouped = not SHAPES[now.data].grouped
    left, right = st.columns(2, gap="medium")
    left.select_slider("Rows", **bound("rows", {n: f"{n:,}" for n in sorted({*SIZES, now.rows})}))
    right.select_slider("Spread", disabled=ungrouped, **bound("spread", SPREADS))
    counts = {"clusters": "Clusters", "columns": "Columns", "data_seed": "Seed"}
    for place, (name, label) in zip(st.columns(3), counts.items(), strict=True):
        allowed = SETTINGS[name].metadata["allowed"]
        unused = ungrouped and name == "clusters"
        place.number_input(label, allowed[0], allowed[-1], disabled=unused, **bound(name))
