"""Which two dimensions to look along, when there are more."""

from collections.abc import Sequence

import streamlit as st

from softmeans.ui.widgets.binding import bound


def axes_control(names: Sequence[str]) -> tuple[int, int] | None:
    """Two features, or None for the principal components."""
    titles = dict(enumerate(["Principal components", *names]))
    with st.popover("Axes", icon=":material/3d_rotation:", type="tertiary"):
        about = "Principal components are the two directions along which the data varies most."
        across = st.selectbox("Across", help=about, **bound("across", titles))
        if not across:
            return None
        up = st.selectbox(
            "Up", **bound("up", {j: titles[j] for j in titles if j not in (0, across)})
        )
    return across - 1, up - 1
