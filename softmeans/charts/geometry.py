"""The marks that stand for a model: centres, Voronoi cells, ellipses and bell curves."""

from typing import Any

import numpy as np
import shapely

from softmeans.charts.film import Markers, Paths
from softmeans.charts.palette import INK, PAPER, Legend
from softmeans.charts.view import View

CELL_BUDGET = 2_400  # cells worth computing for the sake of a smooth glide
MOST_CELLS_A_STEP = 12
BEYOND = 20  # cells reach this many times the data's width, which is off any screen
SPIKE = 0.004  # an sd, as a part of the axis
TURN = np.linspace(0, 2 * np.pi, 49)


def center_markers(view: View, centers: np.ndarray, legend: Legend, **more: Any) -> Markers:
    """`centers` is (frames, k, d). Markers go in the order of their numbers, as Tab should."""
    colors, labels = np.array([legend.colors, legend.labels])[:, legend.order].tolist()
    return Markers(view.project(centers[:, legend.order]), colors, [labels], "centre", **more)


def cell_paths(view: View, centers: np.ndarray, legend: Legend) -> list[Paths]:
    """The region nearest to each centre; nothing where the view hides columns that decide it."""
    frames, k, d = centers.shape
    if d > 2:
        return []
    rate = int(np.clip(CELL_BUDGET // (frames * k), 1, MOST_CELLS_A_STEP))
    parts = np.arange(rate)[:, None, None] / rate
    between = centers[:-1, None] + np.diff(centers, axis=0)[:, None] * parts
    moments = np.concatenate([between.reshape(-1, k, d), centers[-1:]])

    # Shapely works best near the origin and at unit scale.
    rows = view.rows
    middle, size = rows.mean(axis=0), float(np.ptp(rows, axis=0).max()) or 1.0
    sites = np.pad((moments - middle) / size, [(0, 0), (0, 0), (0, 2 - d)])
    distinct, which = np.unique(sites, axis=0, return_inverse=True)
    corners = voronoi_corners(distinct)[which]
    points = view.project(corners[..., :d] * size + middle)
    if d == 1:
        points[..., 1] = corners[..., 1]
    look: dict[str, Any] = {"glide": False, "rate": rate, "under": True}
    return [Paths(points, legend.colors, width=1, opacity=0.45, fill=0.07, **look)]


def voronoi_corners(sites: np.ndarray) -> np.ndarray:
    """(moments, k, 2) sites -> (moments, k, corners, 2). Of twin sites, the first gets the cell."""
    box = shapely.box(-BEYOND, -BEYOND, BEYOND, BEYOND)
    cells = np.full(sites.shape[:2], shapely.Polygon())
    for moment, points in enumerate(sites.round(9)):
        owners = np.unique(points, axis=0, return_index=True)[1]
        multipoint = shapely.multipoints(points[owners])
        diagram = shapely.voronoi_polygons(multipoint, extend_to=box, ordered=True)
        cells[moment, owners] = shapely.get_parts(diagram) if len(owners) > 1 else box
    counts = shapely.get_num_coordinates(cells).ravel()[:, None]
    corners = np.vstack([shapely.get_coordinates(cells.ravel()), [np.nan, np.nan]])
    # Short outlines are padded with their last corner, and missing ones with NaN.
    picks = counts.cumsum(axis=0) - counts + np.minimum(np.arange(counts.max()), counts - 1)
    return corners[np.where(counts, picks, -1)].reshape(*sites.shape[:2], -1, 2)


def spread_paths(
    view: View, means: np.ndarray, covariances: np.ndarray, weights: np.ndarray, legend: Legend
) -> list[Paths]:
    """Each Gaussian as this view sees it: 1σ and 2σ ellipses, or in one column a bell curve."""
    centers, flat = view.project(means), view.shadows(covariances)
    if view.dimensions == 1:
        sds, limits = np.sqrt(flat[..., 0, 0]), view.layout["xaxis"]["range"]
        return _bells(centers[..., 0], sds, weights, legend, limits)
    # The symmetric square root changes smoothly, so ellipses glide without spinning.
    units = np.linalg.norm(view.basis, axis=0)
    variances, directions = np.linalg.eigh(flat / np.outer(units, units))
    root = (directions * np.sqrt(variances.clip(0))[..., None, :]) @ directions.mT
    ring = np.column_stack([np.cos(TURN), np.sin(TURN)]) @ root * units
    centers = centers[..., None, :]
    return [
        Paths(centers + 2 * ring, legend.colors, width=1.2, fill=0.06, dashed=True, under=True),
        Paths(centers + ring, [PAPER], width=5, opacity=0.85),  # or the dots would hide it
        Paths(centers + ring, legend.colors, width=2.2, fill=0.08),
    ]


def _bells(
    means: np.ndarray, sds: np.ndarray, weights: np.ndarray, legend: Legend, limits: list[float]
) -> list[Paths]:
    """Each Gaussian and their sum, just above the dots. A spike runs off the top."""
    z, peaks = np.linspace(-3.5, 3.5, 57), weights / sds
    wide = peaks[-1, sds[-1] > SPIKE * np.ptp(limits)]
    peaks = peaks / (wide.max() if len(wide) else peaks[-1].max())
    x, bells = means[..., None] + sds[..., None] * z, peaks[..., None] * np.exp(-(z**2) / 2)
    bells[..., [0, -1]] = 0
    along = np.linspace(limits[0], limits[1], 240)
    total = np.einsum(
        "fk,fkx->fx", peaks, np.exp(-(((along - means[..., None]) / sds[..., None]) ** 2) / 2)
    )

    def standing(x: np.ndarray, heights: np.ndarray) -> np.ndarray:
        return np.stack(np.broadcast_arrays(x, 0.5 + 0.85 * np.minimum(heights, 3)), axis=-1)

    return [
        Paths(standing(x, bells), legend.colors, width=2, fill=0.12),
        Paths(standing(along, total[:, None]), [INK], width=1.2, dashed=True),
    ]
