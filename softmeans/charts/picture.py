"""A photograph repainted in K colours, beside its pixels in colour space."""

from collections.abc import Sequence
from math import ceil, log2

import numpy as np
from PIL import Image

from algorithms import KMeansFit, critical_variance, soft_assign
from algorithms.engine.parallel import parallel_map
from algorithms.kmeans.fit import labels_after_each
from softmeans.charts.axes import hidden_axis, layout
from softmeans.charts.film import Film, Markers, Panel, Shading, Timeline
from softmeans.charts.numerals import shown
from softmeans.charts.palette import NEUTRAL, Legend, translucent
from softmeans.charts.runs import rounds_shown
from softmeans.charts.shading import data_uri
from softmeans.charts.temperature import dial_variances
from softmeans.charts.view import View

GRID = ["aaabb"]
EVERY_NOTCH = 2
KEY = "Each dot is a pixel, in the colour that it is painted. Sizes are before any compression."


def lloyd_picture(view: View, pixels: np.ndarray, fit: KMeansFit) -> Film:
    steps, shape = fit.steps, pixels.shape[:2]
    halves = (2 * r + half for r in rounds_shown((len(steps) + 1) // 2) for half in (0, 1))
    picks = list(dict.fromkeys(min(i, len(steps) - 1) for i in halves))
    images, states = [data_uri(Image.fromarray(pixels), "jpeg", quality=92)], []
    for i, labels in enumerate(labels_after_each(view.prepared.X, steps)):
        if i in picks:
            image = Image.fromarray(labels.astype(np.uint8).reshape(shape))
            image.putpalette(_as_bytes(steps[i].centers).tobytes())
            images.append(data_uri(image, compress_level=3))
            states.append(labels[view.sample])
    k, saved = len(fit.centers), _sizes(len(view.prepared.X), len(fit.centers))
    what = {
        "assign": "Assign: each pixel takes the nearest colour",
        "update": "Update: each colour becomes the mean of its pixels",
    }
    errors = [shown(np.sqrt(steps[i].inertia / pixels.size), 3) for i in picks]
    captions = [f"The photograph, and {k} colours to start from."] + [
        f"{what[steps[i].kind]}. A channel is off by {error} of 255. {saved}"
        for i, error in zip(picks, errors, strict=True)
    ]
    ending = "Done" if fit.converged else "Stopped"
    captions[-1] = f"{ending}: {k} colours, with a channel off by {errors[-1]} of 255. {saved}"
    centers = np.array([steps[i].centers for i in [0, *picks]])
    painted = [view.rows, *(c[s] for c, s in zip(centers[1:], states, strict=True))]
    panels = [_photo(images, shape), _colour_space(view, [None, *states], painted, centers)]
    ticks = ["Start", *(f"Round {i // 2 + 1}: {steps[i].kind}" for i in picks)]
    return Film("Picture", panels, GRID, Timeline(captions, ticks, autoplay=True), key=KEY)


def temperature_picture(view: View, pixels: np.ndarray, fit: KMeansFit) -> Film:
    """The colours are those of k-means, and each pixel blends them by responsibility."""
    X, centers = view.prepared.X, fit.centers
    variances = dial_variances(fit.inertia / X.size, critical_variance(X))[::EVERY_NOTCH]

    def repainted(variance: float) -> str:
        blends = np.einsum("ij,jc->ic", soft_assign(X, centers, variance), centers, optimize=True)
        image = Image.fromarray(_as_bytes(blends).reshape(pixels.shape))
        return data_uri(image, "jpeg", quality=88) if variance else data_uri(image)

    images = parallel_map(repainted, variances.tolist())
    states = [soft_assign(view.rows, centers, variance) for variance in variances]
    painted = [shares @ centers for shares in states]
    errors = [shown(np.sqrt(np.mean((dots - view.rows) ** 2)), 3) for dots in painted]
    captions = [
        f"Soft: each pixel blends the {len(centers)} colours by responsibility. A dot's channel is "
        f"off by {error} of 255. Blends save no space."
        for error in errors
    ]
    captions[0] = (
        f"Hard: a dot's channel is off by {errors[0]} of 255. {_sizes(len(X), len(centers))}"
    )
    panels = [_photo(images, pixels.shape[:2]), _colour_space(view, states, painted, centers[None])]
    ticks, ends = [f"σ² = {shown(v, 3)}" for v in variances], ("Cold: hard", "Hot: soft")
    stops = list(range(0, len(ticks), 4))
    timeline = Timeline(captions, ticks, "dial", "Temperature σ²", ends, "Warm up", stops=stops)
    return Film("Picture", panels, GRID, timeline, key=KEY)


def _sizes(count: int, k: int) -> str:
    bits = max(ceil(log2(k)), 1)
    before, after = 3 * count, count * bits / 8 + 3 * k
    sizes = f"{shown(after / 1000, 3)} kB instead of {shown(before / 1000, 3)} kB"
    return f"At {bits} {'bit' if bits == 1 else 'bits'} a pixel, that is {sizes}."


def _as_bytes(colours: np.ndarray) -> np.ndarray:
    return np.rint(colours).astype(np.uint8)


def _photo(images: Sequence[str], shape: tuple[int, ...]) -> Panel:
    height, width = shape
    axes = layout(hidden_axis([0, width]), hidden_axis([0, height]) | {"scaleanchor": "x"})
    corners = np.array([[0.0, height], [width, 0]])
    return Panel(axes, marks=[Shading(images, list(range(len(images))), corners)])


def _colour_space(
    view: View,
    states: Sequence[np.ndarray | None],
    painted: Sequence[np.ndarray],
    centers: np.ndarray,
) -> Panel:
    legend = Legend.plain(centers.shape[1])
    final = [f"#{colour.tobytes().hex()}" for colour in _as_bytes(centers[-1])]
    names = [f"Colour {label}" for label in legend.labels]
    look = {"colors": _as_bytes(np.array(painted)), "hues": [final] * len(states), "names": names}
    markers = Markers(view.project(centers), final, [legend.labels], "centre")
    cloud, grey = view.cloud(states, legend, **look), {"plot_bgcolor": translucent(NEUTRAL, 0.4)}
    return Panel(view.layout | grey, cloud=cloud, marks=[markers], title="Pixels in colour space")
