"""The tabs under the Results page's picture. Each is computed only when it is opened."""

import pandas as pd
import streamlit as st

from softmeans import results
from softmeans.charts.clusters import silhouette_film
from softmeans.charts.palette import Legend
from softmeans.results import Analysis
from softmeans.results.describing.tables import RULES, rules_table
from softmeans.results.naming import distinct, numbered
from softmeans.results.reasons import HOW_CHOSEN, has_reasons, why_this_k
from softmeans.results.silhouettes import silhouettes
from softmeans.tables import TableError
from softmeans.ui.panels.comparison import comparison_panel
from softmeans.ui.panels.evidence import stability_panel
from softmeans.ui.panels.paper import estimates_panel, fits_panel, methods_panel
from softmeans.ui.panels.scoring import scoring_panel
from softmeans.ui.state.names import with_names
from softmeans.ui.state.scene import TABS
from softmeans.ui.state.session import change, scene
from softmeans.ui.state.visit import visit
from softmeans.ui.widgets.binding import bound, kept, tie
from softmeans.ui.widgets.chart import show
from softmeans.ui.widgets.table import show_table
from softmeans.ui.widgets.text import plain
from softmeans.ui.work import findings
from softmeans.ui.work.memory import remembered
from softmeans.ui.work.progress import busy, status


def details_panel(found: Analysis, legend: Legend) -> None:
    title = next(title for title, tab in TABS.items() if scene().detail in tab)
    tabs = st.tabs(
        list(TABS), **tie("tab", title, lambda new: change(detail=next(iter(TABS[new]))))
    )
    applies = {"why": has_reasons(found), "unusual": found.unusual.any()}
    offered = {name: label for name, label in TABS[title].items() if applies.get(name, True)}
    with tabs[list(TABS).index(title)]:
        detail = next(iter(offered))
        if len(offered) > 1:
            detail = st.pills(
                title, required=True, label_visibility="collapsed", **bound("detail", offered)
            )
        status.set(st.empty())  # The page's own place for progress has scrolled out of sight.
        _show(detail, found, legend)


def _show(detail: str, found: Analysis, legend: Legend) -> None:
    analysis, source = with_names(found), found.prepared.table
    match detail:
        case "columns":
            comparison_panel(found, legend)
            st.caption(plain(" ".join(analysis.notes)))
        case "rules" | "silhouette" if not found.fit.is_split:
            st.markdown("This compares clusters, and there is only one.")
        case "rules":
            show_table(rules_table(analysis, findings.rules(found)), "rules", source, RULES)
        case "typical":
            _measure_silhouettes(analysis)
            _example_rows(analysis)
        case "unusual":
            note = "These are far from every cluster. The downloads of all rows mark them too."
            show_table(results.unusual_rows(analysis), "unusual rows", source, note)
        case "why" if len(reasons := _reasons(found)):
            st.markdown(plain(why_this_k(found)))
            show_table(reasons, "reasons", source, HOW_CHOSEN)
        case "why":
            st.markdown("There is no rival to show, or this version would choose other clusters.")
        case "silhouette":
            _measure_silhouettes(analysis)
            show(silhouette_film(analysis, legend), "detail")
        case "stability":
            stability_panel(found, legend)
        case "labels":
            _known_labels(analysis)
        case "fits":
            fits_panel(found)
        case "estimates":
            estimates_panel(found, legend)
        case "methods":
            methods_panel(found, legend)
        case "file":
            scoring_panel(found, analysis.given_names, visit().second_file)


@remembered(2)
def _reasons(found: Analysis) -> pd.DataFrame:
    with busy("Resampling…") as progress:
        return results.reasons_table(found, progress)


def _measure_silhouettes(analysis: Analysis) -> None:
    """Ahead of need, since here the wait can be shown and abandoned."""
    with busy("Measuring how well each row fits…") as progress:
        silhouettes(analysis.prepared.X, analysis.fit, progress)


def _example_rows(analysis: Analysis) -> None:
    titles, source = dict(enumerate(numbered(analysis.names))), analysis.prepared.table
    cluster = st.selectbox("Cluster", width=280, **kept("cluster", titles))
    typical, doubtful = (
        results.typical_rows(analysis, cluster),
        results.doubtful_rows(analysis, cluster),
    )
    show_table(typical, "typical rows", source, "The most typical: nearest to the centre.")
    show_table(doubtful, "doubtful rows", source, "The most doubtful: the lowest membership.")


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
    named = crossed.reset_index(names=distinct(["Cluster"], crossed.columns, "found")[0])
    show_table(named, "known labels", analysis.prepared.table)
