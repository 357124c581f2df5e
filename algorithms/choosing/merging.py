"""Join neighbouring components that have no valley between them."""

from dataclasses import dataclass

import numpy as np

from algorithms.arrays import Ints
from algorithms.choosing.landscape import Landscape, Pair
from algorithms.choosing.valley import Valley

# Log-likelihoods: odds of about 3 to 1, and 20 to 1.
SOME_EVIDENCE = 1.0
STRONG_EVIDENCE = 3.0


@dataclass(frozen=True)
class Grouping:
    cluster_of: Ints
    """The cluster of each component."""
    kept: tuple[Valley, ...]
    """The valleys that part the clusters."""
    dismissed: tuple[Valley, ...]
    """The valleys too weak to keep two components apart."""
    found: int
    """How many clusters there were before the last test and any limit on K."""


def group_components(land: Landscape, k_max: int | None = None) -> Grouping:
    valleys = {pair: land.valley(pair) for pair in land.neighbours()}
    weakest_first = sorted(valleys, key=lambda pair: valleys[pair].evidence)
    trusting = _components_are_clusters(land, valleys)

    def parts(pair: Pair, valley: Valley) -> bool:
        excused = trusting and land.are_peers(pair) and valley.dip > -SOME_EVIDENCE
        return excused or valley.evidence > STRONG_EVIDENCE

    def stronger(direct: Valley, pair: Pair) -> Valley:
        """Sparse rows that touch two clusters do not make them one."""
        by_peaks = land.valley_between_peaks(pair, cluster_of)
        return by_peaks if by_peaks and by_peaks.evidence > direct.evidence else direct

    cluster_of, dismissed = np.arange(land.size), []
    for pair in weakest_first:
        if not _straddles(pair, cluster_of):
            continue
        valley = stronger(valleys[pair], pair)
        if not parts(pair, valley):
            cluster_of = _joined(cluster_of, pair)
            dismissed.append(valley)
    found = len(set(cluster_of))
    borders = [pair for pair in weakest_first if _straddles(pair, cluster_of)]

    # That there are clusters at all must be proved: strong valleys have to cut the landscape in
    # two, even with the rows of all other components counted against them.
    everyone, proved = np.ones(land.size, bool), cluster_of
    for pair in borders:
        if stronger(land.valley(pair, everyone), pair).evidence <= STRONG_EVIDENCE:
            proved = _joined(proved, pair)
    if len(set(proved)) == 1:
        return Grouping(np.zeros(land.size, np.int64), (), tuple(dismissed), found)

    kept = {pair: stronger(valleys[pair], pair) for pair in borders}
    for pair in sorted(kept, key=lambda pair: kept[pair].evidence):
        if len(set(cluster_of)) > (k_max or found):
            cluster_of = _joined(cluster_of, pair)
    remaining = tuple(valley for pair, valley in kept.items() if _straddles(pair, cluster_of))
    return Grouping(
        np.unique(cluster_of, return_inverse=True)[1], remaining, tuple(dismissed), found
    )


def _components_are_clusters(land: Landscape, valleys: dict[Pair, Valley]) -> bool:
    """Whether touching peers mostly have a valley, so that a weak one deserves some trust.

    Where they do not, the Gaussians are tiles on some other shape.
    """
    touching = [v for pair, v in valleys.items() if land.are_peers(pair) and not v.is_gap]
    return 2 * sum(v.dip > 0 and v.evidence > SOME_EVIDENCE for v in touching) >= len(touching)


def _straddles(pair: Pair, cluster_of: Ints) -> bool:
    return bool(cluster_of[pair[0]] != cluster_of[pair[1]])


def _joined(cluster_of: Ints, pair: Pair) -> Ints:
    return np.where(cluster_of == cluster_of[pair[1]], cluster_of[pair[0]], cluster_of)
