"""A fit as an animated figure, for a notebook."""

import plotly.graph_objects as go
from numpy.typing import ArrayLike

from algorithms import KernelKMeansFit, KMeansFit, MixtureFit
from algorithms.engine.arrays import as_matrix
from softmeans.charts.em import em_run
from softmeans.charts.figure import to_figure
from softmeans.charts.kernel import kernel_film
from softmeans.charts.lloyd import lloyd_run
from softmeans.charts.palette import Legend
from softmeans.charts.runs import run_film
from softmeans.charts.view import plain_view
from softmeans.tables.reading.names import distinct_names
from softmeans.tables.wording import counted


def animate(fit: KMeansFit | MixtureFit | KernelKMeansFit, X: ArrayLike) -> go.Figure:
    """Play a fit on the rows that it was fitted to. A data frame's columns name the axes."""
    if not isinstance(fit, KMeansFit | MixtureFit | KernelKMeansFit):
        raise TypeError("fit must come from fit_kmeans, fit_mixture or fit_kernel_kmeans.")
    rows = as_matrix(X)
    if len(rows) != len(fit.labels):
        raise ValueError(f"X has {len(rows):,} rows, but the fit was made on {len(fit.labels):,}.")
    if not isinstance(fit, KernelKMeansFit):
        d = (fit.centers if isinstance(fit, KMeansFit) else fit.means).shape[1]
        if d != rows.shape[1]:
            raise ValueError(f"The fit was made on {counted(d, 'column')}, not {rows.shape[1]}.")
    columns = getattr(X, "columns", [""] * rows.shape[1])
    view = plain_view(rows, distinct_names([str(name) for name in columns], notes=[]))
    match fit:
        case KMeansFit():
            film = run_film(lloyd_run(view, fit, Legend.plain(len(fit.centers)), fit.inertia))
        case MixtureFit():
            film = run_film(em_run(view, fit, Legend.plain(len(fit.means))))
        case KernelKMeansFit():
            k = max(int(step.labels.max()) for step in fit.steps) + 1
            film = kernel_film(view, fit, Legend.plain(k), "a first guess")
    return to_figure(film)
