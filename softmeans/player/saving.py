"""Saves a frame as a picture: Python makes the figure, and Plotly in the browser the file."""

from dataclasses import replace
from uuid import uuid4

import streamlit as st

from softmeans.charts.figure import to_figure
from softmeans.charts.film import Film, Panel
from softmeans.charts.subplots import WIDTH
from softmeans.charts.traces import held
from softmeans.player.gesture import Gesture

SAVER = """
export default function ({ data }) {
  import(new URL("softmeans-player/streamlit.js", location.href)).then(({ save }) => save(data));
}
"""


def save_picture(film: Film, asked: Gesture) -> None:
    panels = [_zoomed(panel, asked, index) for index, panel in enumerate(film.panels)]
    frame = held(range(len(film.timeline.ticks)), asked.frame) if film.timeline else 0
    figure = to_figure(
        replace(film, panels=panels, grid=["a"] if film.sheets else film.grid), still=frame
    )
    size = {"width": WIDTH, "height": figure.layout.height, "scale": 1 + (asked.format == "png")}
    options = {"format": asked.format, "filename": film.name, **size}
    data = {"id": uuid4().hex, "figure": figure.to_json(), "options": options}
    st.components.v2.component("picture", js=SAVER)(data=data, height=0)


def _zoomed(panel: Panel, asked: Gesture, index: int) -> Panel:
    if index >= len(asked.zooms) or not (ranges := asked.zooms[index]):
        return panel
    pairs = zip(("xaxis", "yaxis"), ranges, strict=True)
    axes = {name: panel.layout[name] | {"range": limits} for name, limits in pairs}
    return replace(panel, layout=panel.layout | axes)
