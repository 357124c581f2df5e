"""How small a segment may be, and the rows that must not get one to themselves."""

import numpy as np

from algorithms.engine.arrays import count_distinct_rows
from algorithms.kmeans.search import fit_kmeans
from algorithms.verdict.sample import Sample
from algorithms.verdict.thresholds import THRESHOLDS


def least_rows(n: int, share: float) -> int:
    """More than a handful, if the n rows can spare it, and at least this share of them."""
    handful = np.clip(0.03 * n, min(THRESHOLDS.smallest_group, n // 4), THRESHOLDS.handful)
    return max(1, int(handful), int(share * n))


def without_strays(sample: Sample, least: int) -> Sample:
    """Less any rows that are few, and so far out that k-means would first split them off."""
    while len(sample.points) > 2 * least and count_distinct_rows(sample.points, 3) > 2:
        in_larger = fit_kmeans(sample.points, 2, n_init=4).labels == 0
        if np.count_nonzero(~in_larger) >= least:
            break
        sample = sample.take(in_larger)
    return sample
