"""The four textbook criteria at every K, and the K that each would pick."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from algorithms.criteria.bic import ShapeSearch
from algorithms.criteria.elbow import find_elbow
from algorithms.criteria.gap import gap_statistic
from algorithms.criteria.silhouette import silhouettes
from algorithms.criteria.sweep import sweep_kmeans
from algorithms.engine.arrays import Floats, Ints, working_unit
from algorithms.engine.blas import one_blas_thread
from algorithms.engine.parallel import Progress, parallel_map, reporting, stage
from algorithms.engine.sampling import seeded_sample
from algorithms.mixture.covariance import COVARIANCES

SAMPLE_ROWS = (2000, 10_000)
SAMPLE_CELLS = 50_000
MOST_CELLS = 800_000
TOL = 1e-5
BIC_EFFORT = 3e9  # multiply-adds for each shape's whole curve


@dataclass(frozen=True)
class Curves:
    """Every array runs over K = 1, 2, ... Values too small to square are rescaled first."""

    inertia: Floats
    silhouette: Floats
    """NaN at K = 1."""
    gap: Floats
    gap_se: Floats
    bic: Floats
    """The lowest of `bic_by_shape`."""
    bic_by_shape: dict[str, Floats]
    """NaN for a shape that has too many columns to fit."""
    picks: dict[str, int | None]
    """By "elbow", "silhouette", "gap" and "bic". None where a criterion has no answer."""
    centers: tuple[Floats, ...]
    """Of the k-means partitions that the inertia and the silhouette describe."""
    trimmed: bool
    """Whether the range ends early, at the number of distinct rows."""


def curve_rows(X: Floats, seed: int) -> Ints:
    """The positions of the rows that the curves can afford."""
    rows = int(np.clip(SAMPLE_CELLS // X.shape[1], *SAMPLE_ROWS))
    return seeded_sample(X, min(rows, MOST_CELLS // X.shape[1]), seed)


def trace_curves(
    X: Floats, k_max: int, seed: int = 0, reference: str = "pca", progress: Progress | None = None
) -> Curves:
    unit = working_unit(X)
    X = X / unit
    with reporting(progress) as report, one_blas_thread():
        sweep = sweep_kmeans(X, k_max, seed, stage(report, 0, 0.15))
        k_max, partitions = len(sweep.fits), [fit.labels for fit in sweep.fits]
        widths = silhouettes(X, partitions[1:], stage(report, 0.15, 0.2))
        gap = gap_statistic(
            X, k_max, reference=reference, seed=seed, progress=stage(report, 0.2, 0.6)
        )
        bic_by_shape = _bic_by_shape(X, partitions, seed, stage(report, 0.6, 1))

    silhouette = np.append(np.nan, widths.mean(axis=1))
    bic = np.fmin.reduce(list(bic_by_shape.values()))
    picks = {
        "elbow": find_elbow(sweep.inertia),
        "silhouette": int(np.nanargmax(silhouette)) + 1 if k_max > 1 else None,
        "gap": gap.k,
        "bic": int(np.nanargmin(bic)) + 1,
    }
    centers = tuple(fit.centers * unit for fit in sweep.fits)
    scores = sweep.inertia, silhouette, gap.gap, gap.se, bic, bic_by_shape
    return Curves(*scores, picks, centers, sweep.trimmed)


def _bic_by_shape(
    X: Floats, partitions: Sequence[Ints], seed: int, progress: Progress
) -> dict[str, Floats]:
    search = ShapeSearch(X, seed, TOL, BIC_EFFORT / len(partitions))
    work, ks = X.size * 1000, range(1, len(partitions) + 1)
    found = parallel_map(lambda k: search.fits_at(k, kmeans=partitions[k - 1]), ks, progress, work)
    curves = parallel_map(
        lambda shape: search.curve(shape, [fits.get(shape) for fits in found]),
        COVARIANCES,
        work=work,
    )
    return dict(zip(COVARIANCES, curves, strict=True))
