"""Every column by cluster, ranked, beside the distribution of one of them."""

from functools import partial

import streamlit as st

from softmeans.charts.clusters import distribution_film, profile_film
from softmeans.charts.film import Film
from softmeans.charts.palette import Legend
from softmeans.results import Analysis
from softmeans.results.describing.tables import SEPARATION, STATISTICS, comparison_table
from softmeans.results.shown import ShownTable
from softmeans.ui.state.names import with_names
from softmeans.ui.state.visit import visit
from softmeans.ui.widgets.binding import kept
from softmeans.ui.widgets.chart import show
from softmeans.ui.widgets.table import MOST_SHADED, show_table
from softmeans.ui.work import findings
from softmeans.ui.work.memory import remembered
from softmeans.ui.work.progress import busy

NOTES = {
    "mean": "Means and shares, of the rows that are in a cluster.",
    "median": "Medians and shares, of the rows that are in a cluster.",
    "total": "Each cluster's share of a column's sum, or of the rows that have a value.",
}


def comparison_panel(found: Analysis, legend: Legend) -> None:
    analysis, measures = with_names(found), findings.measures(found)
    figures, distribution = st.columns([3, 2], gap="large")
    with figures:
        views = kept("statistic", STATISTICS | {"heat": "Heat map"})
        statistic = st.segmented_control(
            "Show", required=True, label_visibility="collapsed", **views
        )
        if statistic == "heat":
            show(profile_film(analysis), "detail")
        else:
            table = _table(found, analysis.given_names, statistic)
            note = f"{NOTES[statistic]} {SEPARATION}"
            if len(table.text) > MOST_SHADED:
                note += f" The first {MOST_SHADED} lines are listed, and the file has them all."
            pick = partial(setattr, visit().choices, "column")
            show_table(table, "columns", found.prepared.table, note, pick)
    with distribution:
        columns = dict.fromkeys(measure.column for measure in measures)
        column = st.selectbox(
            "Distribution of", label_visibility="collapsed", **kept("column", list(columns))
        )
        show(_distribution(found, analysis.given_names, column, tuple(legend.hues)), "distribution")


@remembered(3)
def _table(found: Analysis, names: tuple[str, ...], statistic: str) -> ShownTable:
    with busy("Summing up the columns…"):
        return comparison_table(found.named(names), findings.measures(found), statistic)


@remembered(2)
def _distribution(
    found: Analysis, names: tuple[str, ...], column: str, hues: tuple[int, ...]
) -> Film:
    return distribution_film(found.named(names), column, Legend(range(found.k), hues))
