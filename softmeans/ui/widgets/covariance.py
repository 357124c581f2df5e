"""The covariance model: five by name, and all fourteen by volume, shape and orientation."""

from functools import partial

import streamlit as st

from algorithms import COVARIANCE_MODELS
from algorithms.mixture.covariance import CovarianceModel, usual_name
from softmeans.results.paper.paragraph import model_in_words
from softmeans.tables import Prepared
from softmeans.tables.mixed import number_places
from softmeans.ui.state.session import change, scene
from softmeans.ui.widgets.binding import popover, tie

COVARIANCE_TITLES = {
    "full": "Any ellipse",
    "tied": "One shared ellipse",
    "diag": "Along the axes",
    "spherical": "Round, own size",
    "shared": "Round, one size",
}
PARTS = {
    "volume": {"E": "Equal", "V": "Varying"},
    "shape": {"I": "Round", "E": "Equal", "V": "Varying"},
    "orientation": {"I": "Along the axes", "E": "Equal", "V": "Varying"},
}


def covariance_control(prepared: Prepared) -> str:
    n, d = len(prepared.X), len(number_places(prepared.features))
    if not d:
        return "diag"  # Categories have no covariance to choose.
    titles = {name: f"{words} ({name})" for name, words in COVARIANCE_TITLES.items()}
    current = usual_name(scene().covariance)
    titles.setdefault(current, f"Model {current}")
    options = {name: title for name, title in titles.items() if COVARIANCE_MODELS[name].suits(n, d)}
    about = "The covariance: what shapes the Gaussians may take. Freer shapes need more rows."
    if not (can_tilt := "full" in options):
        about += " This table has too many columns for tilted ellipses."
    shown = tie("covariance", current, lambda name: change(covariance=name), options)
    name = st.selectbox("Shape", help=about, width=215, filter_mode=None, **shown)
    if d > 1:
        with popover("All 14", type="tertiary"):
            _parts_control(COVARIANCE_MODELS[name], can_tilt)
    return name


def _parts_control(model: CovarianceModel, can_tilt: bool) -> None:
    for part, options in PARTS.items():
        shown = tie(part, getattr(model, part), partial(_set_part, model, part), options)
        fixed = part == "orientation" and not can_tilt
        st.segmented_control(f"Their {part}", required=True, disabled=fixed, **shown)
    st.caption(f"mclust's {model.code}: {model_in_words(model.code)}.")


def _set_part(model: CovarianceModel, part: str, letter: str) -> None:
    """A round Gaussian has no orientation, so the other of those two gives way."""
    model = model._replace(**{part: letter})
    if model.isotropic and not model.diagonal:
        model = model._replace(orientation="I") if part == "shape" else model._replace(shape="E")
    change(covariance=usual_name(model.code))
