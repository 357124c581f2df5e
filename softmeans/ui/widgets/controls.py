"""Controls that several pages share."""

from collections.abc import Mapping
from typing import Any, Literal

import streamlit as st

from softmeans.ui.state.scene import WIDTHS
from softmeans.ui.state.session import change, scene
from softmeans.ui.widgets.binding import bound, tie
from softmeans.ui.widgets.page import Page
from softmeans.ui.work import fits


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


def k_control(page: Page, least: int = 1) -> int:
    wanted, most = max(scene().k, least), fits.most_k(page.prepared)
    if wanted > most:
        rows = "1 distinct row" if most == 1 else f"{most} distinct rows"
        page.tell(f"This data has only {rows}, so K is {most} here rather than {wanted}.")
    k = min(wanted, most)
    st.number_input(
        "Clusters, K", min(least, most), most, width=130, **tie("k", k, lambda new: change(k=new))
    )
    return k


def width_control() -> float:
    return st.select_slider(
        "Kernel width",
        help="How far apart rows can be and still count as alike. 1× is fitted to the data.",
        width=220,
        **bound("width", {width: f"{width:g}×" for width in WIDTHS}),
    )
