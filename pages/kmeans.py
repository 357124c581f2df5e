from dataclasses import replace

import streamlit as st

from algorithms import KERNEL_ROW_LIMIT
from softmeans.charts.runs import run_film
from softmeans.charts.versus import versus_film
from softmeans.ui import reels
from softmeans.ui.controls import choose, covariance_control, k_control, select
from softmeans.ui.page import open_page, show, show_run
from softmeans.ui.scene import SEEDS, WIDTHS
from softmeans.ui.session import bound, change, scene
from softmeans.ui.starts import (
    current_start,
    new_start_button,
    show_editable,
    start_controls,
)

METHODS = {"lloyd": "Lloyd's algorithm", "kernel": "Kernel k-means"}
SHOWS = {"run": "One run", "versus": "Beside EM", "restarts": "Restarts"}

page, now = open_page("kmeans"), scene()
with page.toolbar:
    k = k_control(page)
    select(
        "Method",
        "method",
        METHODS,
        "Lloyd's is ordinary k-means, with straight borders. Kernel k-means compares rows with "
        f"each other, so it can follow rings; it takes up to {KERNEL_ROW_LIMIT:,} rows.",
    )
    if now.method == "kernel":
        st.select_slider(
            "Kernel width",
            help="How far apart rows can be and still count as alike. 1× is fitted to the data.",
            width=220,
            **bound("width", {width: f"{width:g}×" for width in WIDTHS}),
        )
        new_start_button()
    else:
        choose("Show", "show", SHOWS, "EM is the soft cousin of k-means: see the Mixtures page.")
        if now.show == "versus":
            covariance = covariance_control(page.prepared)
        start_controls(stride=reels.RESTARTS if now.show == "restarts" else 1)

view = page.view
if now.method == "kernel":
    if (rows := len(page.prepared.X)) > KERNEL_ROW_LIMIT:
        page.refuse(
            f"Kernel k-means compares every pair of rows, so it takes up to {KERNEL_ROW_LIMIT:,}. "
            f"This data has {rows:,}. Choose Lloyd's algorithm, or smaller data."
        )
    film = reels.kernel(view, k, now.width, now.seed)
    hint = "It has no centres to drag. It suits shapes such as the Data page's rings."
    show_run(replace(film, hint=f"{hint} {view.note}"), film)
elif now.show == "restarts":
    first, rule = now.seed - now.seed % reels.RESTARTS, now.seeding
    seeds = SEEDS[first : first + reels.RESTARTS]
    film = reels.restarts(view, k, rule, seeds)
    hint = "Eight starts on the same data. A higher J is a local minimum: stuck, but not the best."
    show(
        replace(film, hint=f"{hint} {view.note}"),
        take=film,
        pick=lambda picked: change(show="run", start=rule, seed=seeds[picked.panel], placed=()),
    )
else:
    start = current_start(page, k)
    if now.show == "versus":
        runs = reels.versus(view, start, covariance)
        film = versus_film(runs)
    else:
        runs = [reels.lloyd(view, start)]
        film = run_film(runs[0])
    show_editable(page, film, runs, start)
page.offer_file(film)
