"""Join neighbouring components that have no valley between them."""

from collections.abc import Iterable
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
    """How many clusters there were before the last check and any limit on K."""
    proved: bool
    """Whether strong valleys alone show that there is more than one cluster."""


def group_components(land: Landscape, k_max: int | None = None) -> Grouping:
    valleys = {pair: land.valley(pair) for pair in land.neighbours()}
    trusted = _trusted_pairs(land, valleys)

    def or_by_peaks(direct: Valley, pair: Pair) -> Valley:
        """Sparse rows that touch two clusters do not make them one."""
        by_peaks = land.valley_between_peaks(pair, cluster_of)
        return by_peaks if by_peaks and by_peaks.evidence > direct.evidence else direct

    cluster_of, dismissed = np.arange(land.size), []
    for pair in _weakest_first(valleys):
        if _straddles(pair, cluster_of):
            valley = or_by_peaks(valleys[pair], pair)
            excused = pair in trusted and valley.dip > -SOME_EVIDENCE
            if valley.evidence <= STRONG_EVIDENCE and not excused:
                cluster_of = _joined(cluster_of, [pair])
                dismissed.append(valley)
    found = len(set(cluster_of))
    borders = {p: or_by_peaks(v, p) for p, v in valleys.items() if _straddles(p, cluster_of)}

    # To claim any clusters at all, valleys must cut the landscape in two even when the rows of
    # all other components are counted against them.
    everyone = np.ones(land.size, bool)
    evidence = {pair: or_by_peaks(land.valley(pair, everyone), pair).evidence for pair in borders}
    weak = [pair for pair in borders if evidence[pair] <= STRONG_EVIDENCE]
    failed = [pair for pair in weak if pair not in trusted or evidence[pair] <= SOME_EVIDENCE]
    proved = len(set(_joined(cluster_of, weak))) > 1
    most = (k_max or found) if len(set(_joined(cluster_of, failed))) > 1 else 1

    for pair in _weakest_first(borders):
        if len(set(cluster_of)) > most:
            cluster_of = _joined(cluster_of, [pair])
    kept = tuple(valley for pair, valley in borders.items() if _straddles(pair, cluster_of))
    numbers = np.unique(cluster_of, return_inverse=True)[1]
    return Grouping(numbers, kept, tuple(dismissed), found, proved)


def _trusted_pairs(land: Landscape, valleys: dict[Pair, Valley]) -> set[Pair]:
    """The neighbours whose valley gets the benefit of the doubt.

    Where touching components of like density mostly have a valley, the Gaussians are the
    clusters. Where they do not, the Gaussians are tiles on some other shape, and none is trusted.
    """
    peers = {pair for pair in valleys if land.are_peers(pair)}
    touching = [valleys[pair] for pair in peers if not valleys[pair].is_gap]
    votes = sum(valley.dip > 0 and valley.evidence > SOME_EVIDENCE for valley in touching)
    return peers if 2 * votes >= len(touching) else set()


def _weakest_first(valleys: dict[Pair, Valley]) -> list[Pair]:
    return sorted(valleys, key=lambda pair: valleys[pair].evidence)


def _straddles(pair: Pair, cluster_of: Ints) -> bool:
    return bool(cluster_of[pair[0]] != cluster_of[pair[1]])


def _joined(cluster_of: Ints, pairs: Iterable[Pair]) -> Ints:
    for i, j in pairs:
        cluster_of = np.where(cluster_of == cluster_of[j], cluster_of[i], cluster_of)
    return cluster_of
