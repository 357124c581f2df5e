"""Controls that several pages share."""

from collections.abc import Mapping
from typing import Any, Literal

import streamlit as st

from softmeans.ui import fits
from softmeans.ui.page import Page
from softmeans.ui.session import bound, change, scene, tie

SHAPES_OF_CLUSTER = {
    "shared": "Round, one size",
    "spherical": "Round, own size",
    "diag": "Along the axes",
    "tied": "One shared ellipse",
    "full": "Any ellipse",
}


def choose(label: str, name: str, options: Mapping[str, str], help: str | None = None) -> Any:
    """A few alternatives, all in sight."""
    return st.segmented_control(
        label, required=True, help=help, size="large", **bound(name, options)
    )


def select(
    label: str,
    name: str,
    options: Mapping[Any, str],
    help: str | None = None,
    width: int | Literal["stretch"] = 175,
) -> Any:
    return st.selectbox(label, help=help, width=width, filter_mode=None, **bound(name, options))


def k_control(page: Page) -> int:
    wanted, most = scene().k, fits.most_k(page.prepared)
    if wanted > most:
        rows = "1 distinct row" if most == 1 else f"{most} distinct rows"
        page.tell(f"This data has only {rows}, so K is {most} here rather than {wanted}.")
    k = min(wanted, most)
    st.number_input("Clusters, K", 1, most, width=130, **tie("k", k, lambda new: change(k=new)))
    return k


def covariance_control() -> str:
    options = {name: f"{words} ({name})" for name, words in SHAPES_OF_CLUSTER.items()}
    about = "The covariance: what shapes the Gaussians may take. Freer shapes need more rows."
    return select("Shape", "covariance", options, about, width=215)
