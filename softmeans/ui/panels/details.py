"""The details under the Results page's picture. Each is computed only when it is asked for."""

from typing import Any

import pandas as pd
import streamlit as st

from softmeans import results
from softmeans.charts.clusters import profile_film, silhouette_film
from softmeans.charts.palette import Legend
from softmeans.results import Analysis
from softmeans.results.naming import numbered
from softmeans.results.reasons import HOW_CHOSEN, has_reasons
from softmeans.results.silhouettes import silhouettes
from softmeans.tables import TableError
from softmeans.ui.panels.evidence import stability_panel
from softmeans.ui.panels.scoring import scoring_panel
from softmeans.ui.state.names import with_names
from softmeans.ui.state.visit import visit
from softmeans.ui.widgets.binding import kept
from softmeans.ui.widgets.chart import show
from softmeans.ui.widgets.text import plain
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


def details_panel(found: Analysis, legend: Legend) -> None:
    analysis = with_names(found)
    applies = {
        "Why this split": has_reasons(found),
        "Unusual rows": analysis.unusual.any(),
    }
    offered = [name for name in DETAILS if applies.get(name, True)]
    match st.segmented_control(
        "Details", required=True, label_visibility="collapsed", **kept("detail", offered)
    ):
        case "Why this split":
            if len(reasons := _reasons(found)):
                _table(reasons)
            st.caption(HOW_CHOSEN if len(reasons) else "This version would choose other clusters.")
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
            stability_panel(found, legend)
        case "Known labels":
            _known_labels(analysis)
        case "Another file":
            scoring_panel(found, analysis.given_names, visit().second_file)
            return  # The notes below are on the first file.
    if notes := analysis.notes:
        st.caption(plain(" ".join(notes)))


@remembered(2)
def _reasons(found: Analysis) -> pd.DataFrame:
    with busy("Resampling…") as progress:
        return results.reasons_table(found, progress)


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


def _table(frame: pd.DataFrame, **more: Any) -> None:
    st.dataframe(frame, hide_index=True, placeholder="", **more)
