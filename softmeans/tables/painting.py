"""Painting and erasing the points of a two-column data set."""

import numpy as np
from numpy.typing import ArrayLike

SIDE = 10.0  # of the square that is painted on
MOST_POINTS = 5_000
POINTS_A_DAB = 12


def paint(points: np.ndarray, path: ArrayLike, radius: float) -> np.ndarray:
    """Sprays points along a stroke, nearly all of them within `radius` of it."""
    dabs = _dabs(path, radius).repeat(POINTS_A_DAB, axis=0)
    sprayed = dabs + np.random.default_rng(len(points)).normal(scale=radius / 2, size=dabs.shape)
    inside = ((sprayed >= 0) & (sprayed <= SIDE)).all(axis=1)
    return np.vstack([points, sprayed[inside].round(3)])[:MOST_POINTS]


def erase(points: np.ndarray, path: ArrayLike, radius: float) -> np.ndarray:
    apart = np.linalg.norm(points[:, None] - _dabs(path, radius / 4), axis=-1)
    return points[apart.min(axis=1) > radius]


def _dabs(path: ArrayLike, spacing: float) -> np.ndarray:
    """Evenly spaced places along a stroke, so that the speed of the hand does not matter."""
    corners = np.clip(np.asarray(path, dtype=float), -SIDE, 2 * SIDE)
    travelled = np.append(0, np.linalg.norm(np.diff(corners, axis=0), axis=1).cumsum())
    stops = np.linspace(0, travelled[-1], int(travelled[-1] / spacing) + 1)
    return np.column_stack([np.interp(stops, travelled, column) for column in corners.T])
