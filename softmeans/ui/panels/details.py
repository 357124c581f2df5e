"""The details under the Results page's picture. Each is computed only when it is asked for."""

from pathlib import PurePath
from typing import Any

import pandas as pd
import streamlit as st

from softmeans import results
from softmeans.charts.clusters import profile_film, silhouette_film
from softmeans.charts.palette import Legend
from softmeans.results import Analysis, Labelled, Method
from softmeans.results.naming import numbered
from softmeans.results.reasons import HOW_CHOSEN
from softmeans.results.silhouettes import silhouettes
from softmeans.tables import Prepared, TableError, read_like
from softmeans.ui.panels.downloads import row_downloads
from softmeans.ui.panels.evidence import stability_panel
from softmeans.ui.state.upload import Upload
from softmeans.ui.state.visit import visit
from softmeans.ui.widgets.binding import kept
from softmeans.ui.widgets.chart import show
from softmeans.ui.widgets.text import plain
from softmeans.ui.widgets.uploads import file_box
from softmeans.ui.work import fits
from softmeans.ui.work.memory import remembered
from softmeans.ui.work.progress import busy

DETAILS = (
    "Centres",
    "Why this split",
    "Profile",
    "Typical rows",
    "Unusual rows",
    "Silhouette",
    "Stability",
    "Known labels",
    "Another file",
)


def details_panel(analysis: Analysis, legend: Legend) -> None:
    applies = {
        "Why this split": analysis.fit.recommendation,
        "Unusual rows": analysis.unusual.any(),
    }
    offered = [name for name in DETAILS if applies.get(name, True)]
    match st.segmented_control(
        "Details", required=True, label_visibility="collapsed", **kept("detail", offered)
    ):
        case "Why this split":
            _table(_reasons(analysis.prepared, analysis.method))
            st.caption(HOW_CHOSEN)
        case "Unusual rows":
            _table(results.unusual_rows(analysis))
            st.caption("These are far from every cluster. The downloads mark them all.")
        case "Centres":
            _table(results.readable_centers(analysis))
        case "Profile" | "Silhouette" if not analysis.fit.is_split:
            st.markdown("This compares clusters, and there is only one.")
        case "Profile":
            show(profile_film(analysis), "detail")
        case "Typical rows":
            _measure_silhouettes(analysis)
            _example_rows(analysis)
        case "Silhouette":
            _measure_silhouettes(analysis)
            show(silhouette_film(analysis, legend), "detail")
        case "Stability":
            stability_panel(analysis, legend)
        case "Known labels":
            _known_labels(analysis)
        case "Another file":
            _second_file(analysis)


@remembered(2)
def _reasons(prepared: Prepared, method: Method) -> pd.DataFrame:
    with busy("Resampling…") as progress:
        return results.reasons_table(fits.analysis(prepared, method), progress)


def _measure_silhouettes(analysis: Analysis) -> None:
    """Ahead of need, since here the wait can be shown and abandoned."""
    with busy("Measuring how well each row fits…") as progress:
        silhouettes(analysis.prepared.X, analysis.fit, progress)


def _example_rows(analysis: Analysis) -> None:
    titles = dict(enumerate(numbered(analysis.names)))
    cluster = st.selectbox("Cluster", width=280, **kept("cluster", titles))
    st.markdown("**Most typical:** nearest to the centre")
    _table(results.typical_rows(analysis, cluster))
    st.markdown("**Most doubtful:** the lowest membership")
    _table(results.doubtful_rows(analysis, cluster))


def _known_labels(analysis: Analysis) -> None:
    columns = results.label_columns(analysis.prepared.table, analysis.prepared.recipe)
    if not columns:
        st.markdown("This needs a column of known labels that took no part in the clustering.")
        return
    column = st.selectbox("Known labels", width=280, **kept("known_labels", columns))
    try:
        crossed, agreement = results.compare(analysis, column)
    except TableError as error:
        st.info(plain(str(error)))
        return
    st.markdown(f"Adjusted Rand index: **{agreement:z.2f}**, where 1 is a match and 0 is chance.")
    st.dataframe(crossed)


def _second_file(analysis: Analysis) -> None:
    choices = visit().choices
    prompt = "Upload another table with the same columns, to put its rows in these clusters"
    file_box(prompt, lambda upload: setattr(choices, "second_file", upload))
    if not (upload := choices.second_file):
        return
    try:
        labelled = _assigned(analysis.prepared, analysis.method, analysis.given_names, upload)
    except TableError as error:
        st.error(plain(f"{upload.name} was not assigned. {error}"))
        return
    st.caption(plain(" ".join([f"{upload.name}:", *labelled.table.notes])))
    _table(labelled.counts, width="content")
    with st.container(horizontal=True):
        name = f"{PurePath(upload.name).stem} assigned"
        row_downloads(lambda: labelled, name, "Assigned rows", labelled.frame.shape)


@remembered(1)
def _assigned(
    prepared: Prepared, method: Method, names: tuple[str, ...], upload: Upload
) -> Labelled:
    table = read_like(prepared.table, upload.data, upload.name)
    return results.assign_rows(fits.analysis(prepared, method), table, names)


def _table(frame: pd.DataFrame, **more: Any) -> None:
    st.dataframe(frame, hide_index=True, placeholder="", **more)
