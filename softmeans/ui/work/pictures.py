"""A photograph's films, remembered and shown as they progress."""

import algorithms
from algorithms.engine.parallel import reporting
from softmeans.charts.film import Film
from softmeans.charts.picture import lloyd_picture, temperature_picture
from softmeans.charts.view import View, plain_view
from softmeans.tables.photos import CHANNELS, pixels_of
from softmeans.ui.work.memory import remembered
from softmeans.ui.work.progress import busy

DOTS = 2500


@remembered(1)
def _view(png: bytes) -> View:
    return plain_view(pixels_of(png).reshape(-1, 3).astype(float), CHANNELS).thinned(DOTS)


@remembered(1)
def most_colours(png: bytes, wanted: int) -> int:
    return algorithms.count_distinct_rows(_view(png).prepared.X, wanted)


@remembered(3)
def repainting(png: bytes, k: int, seed: int | None) -> Film:
    """One run from a seeded start; or with no seed, the best colours at every temperature."""
    with busy("Repainting…") as progress, reporting(progress):
        view, pixels = _view(png), pixels_of(png)
        if seed is None:
            return temperature_picture(view, pixels, algorithms.fit_kmeans(view.prepared.X, k))
        fit = algorithms.fit_kmeans(view.prepared.X, k, "random", n_init=1, seed=seed)
        return lloyd_picture(view, pixels, fit)
