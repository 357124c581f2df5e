"""The temperature dial as plain Plotly would have it: frames, under its own slider."""

import numpy as np
import plotly.graph_objects as go

from algorithms import soft_assign
from softmeans.charts.temperature import NOTCHES
from softmeans.tables import generate

COUNT_PAINTS = "document.getElementById('{plot_id}').on('plotly_animatingframe', () => paints++)"


def slider_page(trace: str) -> str:
    """`trace` is "scatter" or "scattergl". Only the colours change from frame to frame."""
    X = generate("blobs", 5_000, 4).frame[["x", "y"]].to_numpy()
    variances = np.geomspace(0.1, 100, NOTCHES)
    colours = [
        {"type": trace, "marker": {"color": soft_assign(X, X[:4], v)[:, 0]}} for v in variances
    ]
    at_once = {"mode": "immediate", "frame": {"duration": 0}, "transition": {"duration": 0}}
    steps = [{"method": "animate", "args": [[str(n)], at_once]} for n in range(NOTCHES)]
    figure = go.Figure(
        [colours[0] | {"x": X[:, 0], "y": X[:, 1], "mode": "markers"}],
        {"sliders": [{"steps": steps, "transition": {"duration": 0}}]},
        [{"name": str(n), "data": [data]} for n, data in enumerate(colours)],
    )
    return figure.to_html({"showSendToCloud": False}, auto_play=False, post_script=COUNT_PAINTS)
