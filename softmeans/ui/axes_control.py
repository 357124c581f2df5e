"""Which two dimensions to look along, when there are more."""

from collections.abc import Sequence

import streamlit as st

from softmeans.ui.session import bound, scene


def axes_control(names: Sequence[str]) -> tuple[int, int] | None:
    """Two features, or None for the principal components."""
    titles = dict(enumerate(["Principal components", *names]))
    across = scene().across if scene().across in titles else 0
    with st.popover("Axes", icon=":material/3d_rotation:", type="tertiary"):
        about = "Principal components are the two directions along which the data varies most."
        name_of = titles.__getitem__
        st.selectbox("Across", titles, format_func=name_of, help=about, **bound("across", across))
        if not across:
            return None
        others = [j for j in titles if j not in (0, across)]
        up = scene().up if scene().up in others else others[0]
        st.selectbox("Up", others, format_func=name_of, **bound("up", up))
    return across - 1, up - 1
