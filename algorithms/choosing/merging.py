"""Join neighbouring components that have no valley between them."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from algorithms.arrays import Ints
from algorithms.choosing.landscape import Landscape, Pair
from algorithms.choosing.valley import Valley

# Log-likelihoods: odds of about 3, 20 and 400 to 1.
SOME_EVIDENCE = 1.0
STRONG_EVIDENCE = 3.0
DECISIVE_EVIDENCE = 6.0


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
    filled = {pair: land.valley(pair, filled_by=np.ones(land.size, bool)) for pair in valleys}
    peers = {pair for pair in valleys if land.are_peers(pair)}
    tiled = _are_tiles([filled[pair] for pair in peers if not valleys[pair].is_gap])

    def or_by_peaks(direct: Valley, pair: Pair) -> Valley:
        """Sparse rows that touch two clusters do not make them one."""
        by_peaks = land.valley_between_peaks(pair, cluster_of)
        return by_peaks if by_peaks and by_peaks.evidence > direct.evidence else direct

    cluster_of, dismissed = np.arange(land.size), []
    for pair in _weakest_first(valleys):
        if _straddles(pair, cluster_of):
            valley = or_by_peaks(valleys[pair], pair)
            excused = pair in peers and not tiled and valley.dip > -SOME_EVIDENCE
            if valley.evidence <= STRONG_EVIDENCE and not excused:
                cluster_of = _joined(cluster_of, [pair])
                dismissed.append(valley)
    found = len(set(cluster_of))
    borders = {p: or_by_peaks(v, p) for p, v in valleys.items() if _straddles(p, cluster_of)}

    # To claim any clusters at all, valleys must cut the landscape in two even when the rows of
    # all other components are counted against them.
    evidence = {pair: or_by_peaks(filled[pair], pair).evidence for pair in borders}

    def is_cut(between_peers: float, otherwise: float) -> bool:
        weak = [p for p in borders if evidence[p] <= (between_peers if p in peers else otherwise)]
        return len(set(_joined(cluster_of, weak))) > 1

    bars = (DECISIVE_EVIDENCE, DECISIVE_EVIDENCE) if tiled else (SOME_EVIDENCE, STRONG_EVIDENCE)
    most = (k_max or found) if is_cut(*bars) else 1
    proved = is_cut(STRONG_EVIDENCE, STRONG_EVIDENCE)

    for pair in _weakest_first(borders):
        if len(set(cluster_of)) > most:
            cluster_of = _joined(cluster_of, [pair])
    kept = tuple(valley for pair, valley in borders.items() if _straddles(pair, cluster_of))
    numbers = np.unique(cluster_of, return_inverse=True)[1]
    return Grouping(numbers, kept, tuple(dismissed), found, proved)


def _are_tiles(touching: list[Valley]) -> bool:
    """Whether most touching components have no valley, as when they tile some other shape.

    Otherwise the Gaussians are the clusters, and a weak valley gets the benefit of the doubt.
    """
    n_valleys = sum(valley.dip > 0 and valley.evidence > SOME_EVIDENCE for valley in touching)
    return n_valleys < len(touching) / 2


def _weakest_first(valleys: dict[Pair, Valley]) -> list[Pair]:
    return sorted(valleys, key=lambda pair: valleys[pair].evidence)


def _straddles(pair: Pair, cluster_of: Ints) -> bool:
    return bool(cluster_of[pair[0]] != cluster_of[pair[1]])


def _joined(cluster_of: Ints, pairs: Iterable[Pair]) -> Ints:
    for i, j in pairs:
        cluster_of = np.where(cluster_of == cluster_of[j], cluster_of[i], cluster_of)
    return cluster_of
