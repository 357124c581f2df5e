"""The four textbook criteria at every K, and the K that each would pick."""

from dataclasses import dataclass

import numpy as np

from algorithms.arrays import Floats, Ints
from algorithms.choosing.candidates import fit_shapes
from algorithms.choosing.elbow import find_elbow
from algorithms.choosing.sampling import sample_rows
from algorithms.covariance import COVARIANCES
from algorithms.gap import gap_statistic
from algorithms.parallel import Progress, parallel_map, reporting, stage
from algorithms.silhouette import silhouettes
from algorithms.sweep import sweep_kmeans

SAMPLE_ROWS = (2000, 10_000)
SAMPLE_CELLS = 50_000
TOL = 1e-5


@dataclass(frozen=True)
class Curves:
    """Every array runs over K = 1, 2, ..."""

    inertia: Floats
    silhouette: Floats
    """NaN at K = 1."""
    gap: Floats
    gap_se: Floats
    bic: Floats
    """The lowest of `bic_by_shape`. NaN where every fit collapsed."""
    bic_by_shape: dict[str, Floats]
    picks: dict[str, int | None]
    """By "elbow", "silhouette", "gap" and "bic". None where a criterion has no answer."""
    centers: tuple[Floats, ...]
    """Of the k-means partitions that the inertia and the silhouette describe."""


def curve_rows(X: Floats, seed: int) -> Ints:
    """The positions of the rows that the curves can afford."""
    return sample_rows(X, int(np.clip(SAMPLE_CELLS // X.shape[1], *SAMPLE_ROWS)), seed)


def trace_curves(
    X: Floats, k_max: int, seed: int = 0, reference: str = "pca", progress: Progress | None = None
) -> Curves:
    with reporting(progress) as report:
        sweep = sweep_kmeans(X, k_max, seed, stage(report, 0, 0.15))
        k_max = len(sweep.fits)
        widths = silhouettes(X, [fit.labels for fit in sweep.fits[1:]], stage(report, 0.15, 0.2))
        gap = gap_statistic(
            X, k_max, reference=reference, seed=seed, progress=stage(report, 0.2, 0.6)
        )
        bic_by_shape = _bic_by_shape(X, k_max, seed, stage(report, 0.6, 1))

    silhouette = np.append(np.nan, widths.mean(axis=1))
    bic = np.fmin.reduce(list(bic_by_shape.values()))
    picks = {
        "elbow": find_elbow(sweep.inertia),
        "silhouette": int(np.nanargmax(silhouette)) + 1 if k_max > 1 else None,
        "gap": gap.k,
        "bic": int(np.nanargmin(bic)) + 1,
    }
    centers = tuple(fit.centers for fit in sweep.fits)
    return Curves(sweep.inertia, silhouette, gap.gap, gap.se, bic, bic_by_shape, picks, centers)


def _bic_by_shape(X: Floats, k_max: int, seed: int, progress: Progress) -> dict[str, Floats]:
    def scores(k: int) -> list[float]:
        fits = fit_shapes(X, k, seed, TOL)
        return [fits[name].bic if name in fits else np.nan for name in COVARIANCES]

    table = np.array(parallel_map(scores, range(1, k_max + 1), progress, work=X.size * 1000))
    return dict(zip(COVARIANCES, table.T.copy(), strict=True))
