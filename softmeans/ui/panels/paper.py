"""For a paper: the table of fits, the estimates with their intervals, and the methods."""

import time
from collections.abc import Iterator
from functools import partial
from pathlib import PurePath

import streamlit as st

from algorithms import COVARIANCE_MODELS, LikelihoodRatio, ScoredMixture
from algorithms.mixture.covariance import usual_name
from softmeans.charts.palette import Legend
from softmeans.charts.profiles import profiles_film
from softmeans.documents.paper import paper
from softmeans.results import Analysis
from softmeans.results.methods import clusterer_for, profiles
from softmeans.results.methods.profiles import comparison_on
from softmeans.results.paper.estimates import estimates_table
from softmeans.results.paper.fits import NOTE, Ratios, fits_table
from softmeans.results.paper.paragraph import methods_paragraph, model_in_words
from softmeans.tables import Prepared, TableError
from softmeans.ui.state.names import with_names
from softmeans.ui.state.session import change
from softmeans.ui.state.visit import visit
from softmeans.ui.widgets.binding import kept
from softmeans.ui.widgets.chart import show
from softmeans.ui.widgets.table import show_table
from softmeans.ui.widgets.text import plain
from softmeans.ui.work import findings, fits
from softmeans.ui.work.progress import PATIENCE

ALL, UNCORRELATED = "all", "uncorrelated"
QUICK_FOR_ALL = 1_000_000  # rows × columns²
MOST_K = 20
SIGNIFICANT = 0.05
NEEDS_A_FIT = "Estimates and intervals are those of a mixture. Click one in the **Table of fits**."


def fits_panel(found: Analysis) -> None:
    prepared, own = found.prepared, findings.mixture_of(found)
    try:
        options = _model_options(prepared)
    except TableError as error:
        st.info(plain(str(error)))
        return
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.selectbox("Models", width=380, filter_mode=None, **kept("fit_models", options))
        st.number_input("K up to", 1, MOST_K, width=130, **kept("fit_k_max"))
        about = "The likelihood-ratio test of each K against K − 1, until one is not significant."
        st.toggle("Bootstrap test", help=about, **kept("fit_test"))
    place, due = st.empty(), time.monotonic() + PATIENCE
    for so_far in _growing_table(found):
        if time.monotonic() > due:
            place.dataframe(fits_table(prepared, *so_far).text, hide_index=True)
    table = fits_table(prepared, *so_far)
    shown = (own.k, own.covariance) if own and _is_from_table(found) else None
    table.text.insert(0, " ", ["✓" * (key == shown) for key in table.keys])
    with place.container():
        show_table(table, "fits", prepared.table, f"Click a fit to use it. {NOTE}", _use)


def _is_from_table(found: Analysis) -> bool:
    return clusterer_for(found.method) is profiles.CLUSTERER


def _use(key: tuple[int, str]) -> None:
    change(result="profiles", k=key[0], covariance=usual_name(key[1]), saved=False)


def _model_options(prepared: Prepared) -> dict[str, str]:
    """The first is the default."""
    comparison = comparison_on(prepared)
    codes, (n, d) = comparison.models, comparison.rows.numbers.shape
    if not d:
        return {ALL: "Latent classes"}
    diagonal = sum(COVARIANCE_MODELS[code].diagonal for code in codes)
    groups = [(ALL, f"All {len(codes)}")]
    if diagonal < len(codes):
        place = int(n * d * d <= QUICK_FOR_ALL)
        groups.insert(place, (UNCORRELATED, f"The {diagonal} without correlations"))
    return dict(groups) | {code: f"{code}: {model_in_words(code)}" for code in codes}


def _growing_table(found: Analysis) -> Iterator[tuple[list[ScoredMixture], Ratios]]:
    """The fits that were asked for, again after each K and each test."""
    prepared, choices = found.prepared, visit().choices
    options, codes = _model_options(prepared), comparison_on(prepared).models
    group = choices.fit_models if choices.fit_models in options else next(iter(options))
    diagonal = [code for code in codes if COVARIANCE_MODELS[code].diagonal]
    models = tuple({ALL: codes, UNCORRELATED: diagonal}.get(group, [group]))
    compared: list[ScoredMixture] = []
    for k in range(1, min(choices.fit_k_max, fits.most_k(prepared)) + 1):
        compared += findings.mixtures(prepared, k, models)
        compared.sort(key=lambda fit: fit.bic if len(models) > 1 else fit.k)
        yield compared, {}
    if choices.fit_test:
        own = findings.mixture_of(found)
        tested = own.covariance if own and own.covariance in models else compared[0].covariance
        by_k = {fit.k: fit for fit in compared if fit.covariance == tested}
        ratios: dict[tuple[int, str], LikelihoodRatio] = {}
        for k in sorted(by_k)[1:]:
            if k - 1 not in by_k or any(one.p_value > SIGNIFICANT for one in ratios.values()):
                return
            ratios[k, tested] = findings.ratio_test(prepared, by_k[k - 1])
            yield compared, ratios


def estimates_panel(found: Analysis, legend: Legend) -> None:
    if not (fit := findings.mixture_of(found)):
        st.markdown(NEEDS_A_FIT)
        return
    analysis, estimates = with_names(found), findings.estimates(found, fit)
    show(profiles_film(analysis, estimates, legend), "detail")
    note = (
        "These are the model's figures, in which a row counts by its memberships. In brackets are "
        f"95% intervals, from {estimates.resamples} resamples of the rows."
    )
    show_table(estimates_table(analysis, estimates), "estimates", found.prepared.table, note)


def methods_panel(found: Analysis, legend: Legend) -> None:
    analysis, fit = with_names(found), findings.mixture_of(found)
    if not fit:
        st.code(methods_paragraph(analysis), language=None, wrap_lines=True)
        st.markdown(NEEDS_A_FIT)
        return
    from_table = _is_from_table(found)
    compared, ratios = [*_growing_table(found)][-1] if from_table else ([], {})
    parts = compared, ratios, findings.estimates(found, fit)
    st.code(methods_paragraph(analysis, *parts), language=None, wrap_lines=True)
    st.download_button(
        "Paragraph, tables and figure",
        partial(paper, analysis, legend, *parts),
        f"{PurePath(found.prepared.table.name).stem} paper.html",
        "text/html",
        on_click="ignore",
        icon=":material/download:",
    )
