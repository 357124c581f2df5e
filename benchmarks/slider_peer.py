"""The temperature page as plain Streamlit would have it: st.slider, a rerun, a new chart."""

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from algorithms import soft_assign
from softmeans.tables import generate


@st.cache_resource
def rows() -> np.ndarray:
    return generate("blobs", 5_000, 4).frame[["x", "y"]].to_numpy()


X, notch = rows(), st.slider("Temperature", 0, 80, 0)
shares = soft_assign(X, X[:4], 1.1**notch / 10)[:, 0]
dots = go.Scattergl(x=X[:, 0], y=X[:, 1], mode="markers", marker={"color": shares})
st.plotly_chart(go.Figure(dots, {"title": f"notch {notch}"}), key="chart")
