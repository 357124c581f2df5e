from dataclasses import replace

import streamlit as st

from softmeans.ui import reels
from softmeans.ui.controls import choose, k_control
from softmeans.ui.page import open_page, show
from softmeans.ui.session import bound, change, scene

HINT = (
    "Drag the slider. A responsibility is a row's share in a cluster; uncertainty runs from "
    "0% (all in one) to 100% (equal shares)."
)

page = open_page("temperature", lead="The variance σ² sets how softly centres share a row.")
with page.toolbar:
    k = k_control(page)
    centres = choose(
        "Centres",
        "centres",
        {"fixed": "Fixed", "refitted": "Refitted at each σ²"},
        "Fixed centres are those of k-means. Refitted ones merge when hot and split as they cool.",
    )
    pairs = reels.center_pairs(page.prepared, k)
    chosen = scene().pair if scene().pair < len(pairs) else 0
    if len(pairs) > 1:
        labels = [f"{a + 1} and {b + 1}" for a, b in pairs]
        st.selectbox(
            "Line between",
            range(len(pairs)),
            format_func=labels.__getitem__,
            width=130,
            filter_mode=None,
            **bound("pair", chosen),
        )

film = reels.temperature(page.view, k, centres == "refitted", pairs[chosen])
show(
    replace(film, hint=f"{HINT} {page.view.note}"),
    take=film,
    start=scene().heat,
    rest=lambda gesture: change(heat=gesture.frame),
)
page.offer_file(film)
