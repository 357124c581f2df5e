"""Each row's silhouette. It can cost more than the fit, so it waits until it is asked for."""

from weakref import WeakKeyDictionary

import numpy as np

from algorithms import Progress, silhouette
from softmeans.results.methods import Fit

EXACT_SILHOUETTE_ROWS = 30_000
LEAST_SAMPLE = 100  # rows of each cluster, however large the table

_known: WeakKeyDictionary[Fit, np.ndarray] = WeakKeyDictionary()


def silhouettes(X: np.ndarray, fit: Fit, progress: Progress | None = None) -> np.ndarray:
    """For the rows that were fitted. NaN for an unusual one, or if there is one cluster."""
    if not fit.is_split:
        return np.full(len(X), np.nan)
    if fit not in _known:
        placed = fit.labels >= 0 if fit.labels.min() < 0 else slice(None)
        scores = np.full(len(X), np.nan)
        scores[placed] = silhouette(X[placed], fit.labels[placed], progress, _sample_size(fit))
        _known[fit] = scores
    return _known[fit]


def silhouette_notes(fit: Fit) -> list[str]:
    if not fit.is_split:
        return ["With one cluster there is no silhouette."]
    if (size := _sample_size(fit)) is None:
        return []
    return [
        f"Beyond {EXACT_SILHOUETTE_ROWS:,} rows the silhouette is an estimate: every row is "
        f"measured against a fixed random sample of up to {size:,} rows of each cluster."
    ]


def _sample_size(fit: Fit) -> int | None:
    """As many distances in all as the largest exact silhouette takes."""
    n, occupied = len(fit.labels), int(fit.labels.max()) + 1
    if n <= EXACT_SILHOUETTE_ROWS:
        return None
    return max(LEAST_SAMPLE, EXACT_SILHOUETTE_ROWS**2 // (n * occupied))
