"""Join the components that have no valley between them."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np

from algorithms.arrays import Floats, Ints
from algorithms.choosing.valley import valley_evidence
from algorithms.parallel import heartbeat


@dataclass(frozen=True)
class Grouping:
    cluster_of: Ints
    """The cluster of each component."""
    firmness: str
    overlapping: bool
    runner_up: int | None
    found: int
    """How many clusters there would be with no limit on K."""


def group_components(X: Floats, labels: Ints, k_max: int | None) -> Grouping:
    count = labels.max() + 1
    links = []
    for i, j in combinations(range(count), 2):
        heartbeat()
        links.append((*valley_evidence(X[labels == i], X[labels == j]), i, j))
    cluster_of, found, firmness, overlapping = np.arange(count), count, "firm", False
    for evidence, height, i, j in sorted(links):
        if cluster_of[i] == cluster_of[j]:
            continue
        if evidence > 0 and len(set(cluster_of)) <= (k_max or count):
            firmness, overlapping = "firm" if evidence > 5 else "likely", height > 0.2
            break
        found -= evidence <= 0
        cluster_of[cluster_of == cluster_of[j]] = cluster_of[i]
    cluster_of = np.unique(cluster_of, return_inverse=True)[1]
    return Grouping(cluster_of, firmness, overlapping, None, found)
