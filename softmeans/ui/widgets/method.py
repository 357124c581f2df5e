"""The choice of a method, followed by a control for each setting that it lists."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from softmeans.results import METHODS, Analysis, Method
from softmeans.results.saving import Saved
from softmeans.ui.state.scene import UPLOAD
from softmeans.ui.state.session import change, scene
from softmeans.ui.state.visit import visit
from softmeans.ui.widgets.binding import tie
from softmeans.ui.widgets.controls import k_control, width_control
from softmeans.ui.widgets.covariance import covariance_control
from softmeans.ui.widgets.page import Page
from softmeans.ui.widgets.starts import current_start

SAVED = "saved file"

# By field of Method. Some are set on other pages, and only read here.
SETTINGS: dict[str, Callable[[Page], Any]] = {
    "k": k_control,
    "covariance": lambda page: covariance_control(page.prepared),
    "width": lambda _: width_control(),
    "centers": lambda page: current_start(page).centers,
    "seed": lambda _: scene().seed,
    "k_max": lambda _: scene().k_max or None,
}


def method_controls(page: Page) -> Method | Saved:
    """The method to fit, or the saved file if that is chosen."""
    saved, now = visit().saved, scene()
    titles = {name: clusterer.title for name, clusterer in METHODS.items()}
    titles = {SAVED: "The saved file", **titles} if saved else titles
    name = SAVED if saved and now.saved else now.result
    about = "As it was saved, with nothing refitted." if name == SAVED else METHODS[name].about
    look: dict[str, Any] = {"help": about, "width": 190, "filter_mode": None}
    st.selectbox("Clusters from", **look, **tie("result", name, _choose, titles))
    if saved and name == SAVED:
        return saved
    return Method(name, **{setting: SETTINGS[setting](page) for setting in METHODS[name].settings})


def _choose(name: str) -> None:
    if name != SAVED:
        change(result=name, saved=False)
    elif isinstance(saved := visit().saved, Analysis):
        change(data=UPLOAD, recipe=saved.prepared.recipe, saved=True)
    else:
        change(saved=True)
