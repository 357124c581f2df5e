"""The Choose K page's further evidence. Each kind is computed only when it is asked for."""

import numpy as np
import streamlit as st

import algorithms
from softmeans.charts.evidence import shapes_film, stability_film, task_film
from softmeans.charts.film import Film
from softmeans.charts.palette import Legend
from softmeans.results import Analysis, overlaps
from softmeans.tables import Prepared
from softmeans.tables.cells import column_kind, numbers_in
from softmeans.ui.state.names import with_names
from softmeans.ui.widgets.binding import bound
from softmeans.ui.widgets.chart import show
from softmeans.ui.widgets.controls import choose
from softmeans.ui.widgets.covariance import COVARIANCE_TITLES, covariance_control
from softmeans.ui.widgets.text import plain
from softmeans.ui.work import fits
from softmeans.ui.work.memory import remembered
from softmeans.ui.work.progress import busy

KINDS = {
    "none": "Hide",
    "shapes": "Mixture shapes",
    "stability": "Stability",
    "task": "Predict a column",
}
MOST_CLASSES = 100


def evidence_panel(prepared: Prepared, search: fits.Search) -> None:
    match choose("More evidence", "evidence", KINDS):
        case "shapes":
            st.markdown(
                "Held-out log-likelihood scores a mixture on rows that it never saw, so extra "
                "clusters stop paying. A gap in its line means that every fit there collapsed."
            )
            with st.container(horizontal=True, vertical_alignment="bottom"):
                covariance = covariance_control(prepared)
            show(_shapes(prepared, search, covariance), "evidence")
        case "stability":
            analysis = fits.verdict_analysis(prepared, search)
            stability_panel(analysis, fits.legend_of(analysis, ()))
        case "task":
            _task_panel(prepared, search)


def stability_panel(analysis: Analysis, legend: Legend) -> None:
    if analysis.k == 1:
        st.markdown("There is only one cluster, so there is no split to test.")
        return
    st.markdown(
        "The rows are resampled and clustered again. Overlap is the part of their rows that a "
        "cluster and its new match have in common: over 85% is very stable, and under 60% should "
        "not be trusted."
    )
    scores = _overlaps(analysis)
    show(stability_film(scores, legend, with_names(analysis).names), "evidence")


def _task_panel(prepared: Prepared, search: fits.Search) -> None:
    targets = _targets(prepared)
    if not targets:
        st.markdown("This needs a column to predict. Switch one off on the Data page to free it.")
        return
    names = list(prepared.table.frame.columns)
    places = {names.index(name) + 1: name for name in targets}
    target = places[st.selectbox("Column to predict", width=280, **bound("target", places))]
    try:
        film, sentence = _task(prepared, search, target)
    except ValueError as error:
        st.info(plain(f"“{target}” cannot be predicted here. {error}"))
        return
    st.markdown(plain(sentence))
    show(film, "evidence")


@remembered(1)
def _targets(prepared: Prepared) -> list[str]:
    """Columns that are not features, those with the fewest values first."""
    frame = prepared.table.frame
    free = [name for name in frame.columns if name not in prepared.recipe.columns]
    counts = {name: frame[name].nunique() for name in free}
    return [
        name
        for name in sorted(counts, key=counts.__getitem__)
        if counts[name] > 1
        and (column_kind(frame[name]) == "number" or counts[name] <= MOST_CLASSES)
    ]


@remembered(2)
def _shapes(prepared: Prepared, search: fits.Search, covariance: str) -> Film:
    choice = fits.k_choice(prepared, search)
    with busy("Scoring unseen rows…") as progress:
        held_out = algorithms.held_out_likelihood(
            prepared.X, len(choice.bic), covariance, progress=progress
        )
    bic = {COVARIANCE_TITLES[name]: values for name, values in choice.bic_by_shape.items()}
    return shapes_film(bic, held_out.mean, held_out.se)


@remembered(1)
def _overlaps(analysis: Analysis) -> np.ndarray:
    with busy("Resampling…") as progress:
        return overlaps(analysis, progress)


@remembered(2)
def _task(prepared: Prepared, search: fits.Search, column: str) -> tuple[Film, str]:
    cells = prepared.table.frame[column].iloc[prepared.rows]
    target = numbers_in(cells) if column_kind(cells) == "number" else cells.astype("str").to_numpy()
    k_max = len(fits.k_choice(prepared, search).bic)
    with busy("Cross-validating…") as progress:
        task = algorithms.downstream_score(
            prepared.unscaled(), target, k_max, scale=prepared.scale_fold, progress=progress
        )
    best, baseline = task.score[task.k - 1], f"{task.score[0]:z.2f} with no clusters"
    finding = (
        f"K = {task.k} is enough, with {task.metric} {best:z.2f} against {baseline}"
        if task.k > 1
        else f"no K clearly beats the {task.metric} of {baseline}"
    )
    sentence = (
        f"Guessing “{column}” from the cluster alone, on unseen rows: {finding}. "
        "If this is what the clusters are for, it outranks the other criteria."
    )
    return task_film(task.metric, task.score, task.se, task.k), sentence
