"""The plane behind the dots, painted by responsibility or by density."""

import io
from base64 import b64encode
from collections.abc import Sequence
from typing import Any

import numpy as np
from PIL import Image

from algorithms import Gaussians, log_density, responsibilities, soft_assign
from algorithms.engine.parallel import heartbeat
from softmeans.charts.film import Shading
from softmeans.charts.palette import Legend, rgb
from softmeans.charts.view import View

WIDEST, TALLEST = 2.6, 1.6  # a plot's width to its height, and the reverse on a phone
BORDER_CELLS, DENSITY_CELLS = 14_000, 7_000
BORDER_OPACITY, DENSITY_OPACITY = 0.42, 0.55
SLICE = "The shading is for rows that are average in what this view hides."


def data_uri(image: Image.Image, kind: str = "png", **options: Any) -> str:
    image.save(file := io.BytesIO(), kind, **options)
    return f"data:image/{kind};base64,{b64encode(file.getvalue()).decode()}"


def responsibility_shading(
    view: View, path: np.ndarray, variances: np.ndarray, legend: Legend
) -> Shading:
    """`path` has the means at each variance."""
    corners, places = _grid(view, BORDER_CELLS)
    middle = view.rows.mean(axis=0)
    plane = np.linalg.qr(view.basis[:, : view.dimensions]).Q
    points = (places - view.project(middle)) @ np.linalg.pinv(view.basis) @ plane
    cell = np.linalg.norm(points[0, 1] - points[0, 0])
    flat, images = np.pad(points.reshape(-1, plane.shape[1]), [(0, 0), (0, 1)]), []
    for means, variance in zip(path - middle, variances, strict=True):
        heartbeat()
        # One more coordinate holds all of a mean's distance from the plane.
        within = means @ plane
        means = np.column_stack([within, np.linalg.norm(means - within @ plane.T, axis=1)])
        # No border is drawn sharper than a cell, or it would look like stairs.
        sharpest = cell * _typical_spacing(within) / 4
        shares = soft_assign(flat, means, max(variance, sharpest))
        images.append(_painted(shares, np.full(len(flat), BORDER_OPACITY), legend, places.shape))
    return Shading(images, list(range(len(images))), corners)


def density_shading(
    view: View, models: Sequence[Gaussians], entries: Sequence[int], legend: Legend
) -> Shading:
    """Each mixture's shadow on the view, on the scale of the last one's typical dot."""
    corners, places = _grid(view, DENSITY_CELLS)
    flat, cell = places.reshape(-1, 2), np.abs(places[1, 1] - places[0, 0])
    shadows = [
        Gaussians(
            model.weights,
            view.project(model.means),
            view.shadows(model.covariances) + np.diag(cell**2 / 12),
        )
        for model in models
    ]
    full = np.quantile(log_density(view.dots, shadows[-1]), 0.75)
    images = []
    for shadow in shadows:
        opacity = DENSITY_OPACITY * np.exp(np.minimum(log_density(flat, shadow) - full, 0) / 2)
        images.append(_painted(responsibilities(flat, shadow), opacity, legend, places.shape))
    return Shading(images, entries, corners)


def _grid(view: View, cells: int) -> tuple[np.ndarray, np.ndarray]:
    """The corners of what a plot of any shape can show, and its cells' middles, from the top."""
    limits = np.array([view.layout[name]["range"] for name in ("xaxis", "yaxis")])
    sides, aspect = np.ptp(limits, axis=1), 2.0
    if ratio := view.layout["yaxis"].get("scaleratio"):
        width, height = sides * [1, ratio]
        width, height = max(width, WIDEST * height), max(height, TALLEST * width)
        sides, aspect = np.array([width, height / ratio]), width / height
    corners = limits.mean(axis=1) + np.array([[-0.5, 0.5], [0.5, -0.5]]) * sides
    counts = (600, 1) if view.dimensions == 1 else np.sqrt([cells * aspect, cells / aspect])
    x, y = (
        start + (np.arange(int(count)) + 0.5) / int(count) * (stop - start)
        for start, stop, count in zip(*corners, counts, strict=True)
    )
    return corners, np.stack(np.meshgrid(x, y), axis=-1)


def _typical_spacing(means: np.ndarray) -> float:
    apart = np.sort(np.linalg.norm(means[:, None] - means, axis=-1), axis=1)
    return float(np.median(apart[:, min(1, len(means) - 1)]))


def _painted(
    shares: np.ndarray, opacity: np.ndarray, legend: Legend, shape: tuple[int, ...]
) -> str:
    pixels = np.column_stack([shares @ rgb(legend.colors), 255 * opacity]).round().astype(np.uint8)
    return data_uri(Image.fromarray(pixels.reshape(*shape[:2], 4)), compress_level=1)
