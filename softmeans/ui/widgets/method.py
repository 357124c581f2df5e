"""The choice of a method, followed by a control for each setting that it lists."""

from collections.abc import Callable
from typing import Any

from softmeans.results import METHODS, Method
from softmeans.ui.state.session import scene
from softmeans.ui.widgets.controls import covariance_control, k_control, select, width_control
from softmeans.ui.widgets.page import Page
from softmeans.ui.widgets.starts import current_start

# By field of Method. Some are set on other pages, and only read here.
SETTINGS: dict[str, Callable[[Page], Any]] = {
    "k": k_control,
    "covariance": lambda page: covariance_control(page.prepared),
    "width": lambda _: width_control(),
    "centers": lambda page: current_start(page).centers,
    "seed": lambda _: scene().seed,
    "k_max": lambda _: scene().k_max or None,
}


def method_controls(page: Page) -> Method:
    titles = {name: clusterer.title for name, clusterer in METHODS.items()}
    name = select("Clusters from", "result", titles, METHODS[scene().result].about, width=190)
    return Method(name, **{setting: SETTINGS[setting](page) for setting in METHODS[name].settings})
