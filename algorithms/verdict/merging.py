"""Join neighbouring components that have no valley between them."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from algorithms.engine.arrays import Ints
from algorithms.verdict.component_graph import ComponentGraph, Pair
from algorithms.verdict.valley import Valley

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


def group_components(graph: ComponentGraph, k_max: int | None = None) -> Grouping:
    """Count the clusters on the balance of evidence; then check that there are any at all."""
    valleys = {pair: graph.valley(pair) for pair in graph.neighbours()}
    filled = {pair: graph.valley(pair, filled_by=np.ones(graph.size, bool)) for pair in valleys}
    peers = {pair for pair in valleys if graph.are_peers(pair)}
    in_pieces = _are_pieces([filled[pair] for pair in peers if not valleys[pair].is_gap])

    cluster_of, dismissed = _join_weak(graph, valleys, trusted=set())
    # The arcs of a ring are pieces too, though its curve puts a slight dip between each two.
    in_pieces |= any(graph.is_hollow(cluster_of == j) for j in np.unique(cluster_of))
    if not in_pieces:
        cluster_of, dismissed = _join_weak(graph, valleys, trusted=peers)
    found = len(set(cluster_of))
    pairs = [pair for pair in valleys if _straddles(pair, cluster_of)]
    borders = {pair: _border(graph, pair, valleys[pair], cluster_of) for pair in pairs}
    evidence = {pair: _border(graph, pair, filled[pair], cluster_of).evidence for pair in pairs}

    def is_cut(between_peers: float, otherwise: float) -> bool:
        """Whether the filled valleys with more than this evidence cut the graph in two."""
        weak = [p for p in pairs if evidence[p] <= (between_peers if p in peers else otherwise)]
        return len(set(_joined(cluster_of, weak))) > 1

    bars = (DECISIVE_EVIDENCE, DECISIVE_EVIDENCE) if in_pieces else (SOME_EVIDENCE, STRONG_EVIDENCE)
    k = (k_max or found) if is_cut(*bars) else 1
    proved = is_cut(STRONG_EVIDENCE, STRONG_EVIDENCE)

    final = _join_down_to(k, borders, cluster_of)
    kept = tuple(valley for pair, valley in borders.items() if _straddles(pair, final))
    return Grouping(np.unique(final, return_inverse=True)[1], kept, dismissed, found, proved)


def _join_weak(
    graph: ComponentGraph, valleys: dict[Pair, Valley], trusted: set[Pair]
) -> tuple[Ints, tuple[Valley, ...]]:
    """A valley needs strong evidence for it or, between a trusted pair, none against it."""
    cluster_of, dismissed = np.arange(graph.size), []
    for pair in _weakest_first(valleys):
        if _straddles(pair, cluster_of):
            valley = _border(graph, pair, valleys[pair], cluster_of)
            excused = pair in trusted and valley.dip > -SOME_EVIDENCE
            if valley.evidence <= STRONG_EVIDENCE and not excused:
                cluster_of = _joined(cluster_of, [pair])
                dismissed.append(valley)
    return cluster_of, tuple(dismissed)


def _border(graph: ComponentGraph, pair: Pair, direct: Valley, cluster_of: Ints) -> Valley:
    """The valley that speaks for a pair. Sparse rows that touch two clusters do not unite them."""
    by_peaks = graph.valley_between_peaks(pair, cluster_of)
    return by_peaks if by_peaks and by_peaks.evidence > direct.evidence else direct


def _join_down_to(k: int, borders: dict[Pair, Valley], cluster_of: Ints) -> Ints:
    for pair in _weakest_first(borders):
        if len(set(cluster_of)) > k:
            cluster_of = _joined(cluster_of, [pair])
    return cluster_of


def _are_pieces(touching: list[Valley]) -> bool:
    """Whether most touching components have no valley, as pieces of some other shape.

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
