"""What can be said for a candidate, measured on the rows that it was chosen on."""

from typing import NamedTuple

import numpy as np

from algorithms.engine.arrays import Floats, Ints, encode_labels
from algorithms.engine.parallel import Progress, reporting, stage
from algorithms.kmeans.inertia import cluster_means, inertia
from algorithms.kmeans.numbering import adjusted_rand
from algorithms.segments.recommendation import Recommendation
from algorithms.segments.splits import refined, refiner, splits_at
from algorithms.segments.starts import Starts
from algorithms.validation.stability import stability
from algorithms.verdict.sample import Sample

RESAMPLES = 10


class Reasons(NamedTuple):
    reproducibility: float
    """The segments' mean Jaccard overlap with their matches, in resamples clustered afresh."""
    smallest: float
    """As a share of the rows."""
    explained: float
    """The share of the variance that lies between the segments."""


def reasons_for(found: Recommendation, progress: Progress | None = None) -> list[Reasons]:
    """For each of its candidates."""
    if (sample := found.sample) is None:
        return []
    reasons = []
    with reporting(progress) as report:
        for i, candidate in enumerate(found.candidates):
            labels = encode_labels(candidate.labels, len(candidate.labels))
            again = _reproducibility(sample, labels, stage(report, i / 2, (i + 1) / 2))
            smallest = float(np.bincount(labels).min() / len(labels))
            reasons.append(Reasons(again, smallest, _explained(sample.points, labels)))
    return reasons


def _reproducibility(sample: Sample, labels: Ints, progress: Progress) -> float:
    """Each resample takes whichever start and shape came nearest to these labels."""
    k = int(labels.max()) + 1
    starts = Starts(sample.points, k).at(k)
    routes: dict[tuple[str, str | None], Ints] = {(name, None): starts[name] for name in starts}
    routes |= {(one.start, one.shape): one.labels for one in splits_at(sample, starts, k, 1)}
    start, shape = max(routes, key=lambda route: adjusted_rand(routes[route], labels))

    def recluster(rows: Ints, k: int) -> Ints:
        drawn = sample.take(rows)
        first = Starts(drawn.points, k).labels(start, k)
        return refined(refiner(drawn, shape), shape, start, first, k).labels if shape else first

    return float(stability(sample.points, labels, recluster, RESAMPLES, progress=progress).mean())


def _explained(points: Floats, labels: Ints) -> float:
    within = inertia(points, cluster_means(points, labels, labels.max() + 1), labels)
    return float(1 - within / (points.var(axis=0).sum() * len(points) or 1))
