"""Join neighbouring groups, weakest valley first, until every border lies in a real one."""

from dataclasses import dataclass

import numpy as np

from algorithms.engine.arrays import Bools, Floats, Ints
from algorithms.verdict.borders import Pair, neighbours, valley_between
from algorithms.verdict.islands import lie_across_a_band
from algorithms.verdict.thresholds import THRESHOLDS
from algorithms.verdict.valley import Valley


@dataclass(frozen=True)
class Grouping:
    group_of: Ints
    """The group of each component."""
    kept: tuple[Valley, ...]
    """The valleys that part the groups."""
    dismissed: tuple[Valley, ...]
    """Those too weak to keep two apart."""
    found: int
    """How many groups there were before any limit on K."""
    curved: bool


class Merger:
    """`labels` are components, each of which lies on one island."""

    def __init__(self, X: Floats, labels: Ints, island_of: Ints, hollow: Bools) -> None:
        self.X, self.labels, self.island_of, self.hollow = X, labels, island_of, hollow
        self.group_of, self.pairs = np.arange(len(island_of)), neighbours(X, labels)
        self._known: dict[Pair, Valley] = {}

    def borders(self) -> dict[Pair, Valley]:
        """Between neighbouring groups, weighed on all the rows of both."""
        joined = {tuple(sorted(self.group_of[[i, j]].tolist())) for i, j in self.pairs}
        for a, b in sorted(joined - self._known.keys()):
            if a != b:
                self._known[a, b] = self._weigh(a, b)
        return dict(self._known)

    def _weigh(self, a: int, b: int) -> Valley:
        row_groups = self.group_of[self.labels]
        A, B = self.X[row_groups == a], self.X[row_groups == b]
        valley, islands = valley_between(A, B), self.island_of[[a, b]]
        if islands[0] == islands[1] or valley.is_gap:
            return valley
        # No straight line shows the gap between two rings, and no two Gaussians a narrow slit.
        if self.hollow[islands].any() or lie_across_a_band(A, B):
            return valley._replace(floor=0.0, dip=2 * THRESHOLDS.decisive_evidence, shape=0.0)
        # Each may prove the gap once it has grown, so joins within an island come first.
        return valley._replace(dip=max(valley.evidence, THRESHOLDS.faint_evidence), shape=0.0)

    def join(self, a: int, b: int) -> None:
        self.group_of = np.where(self.group_of == b, a, self.group_of)
        self._known = {pair: v for pair, v in self._known.items() if not {a, b} & set(pair)}

    def join_weakest(self) -> Valley:
        borders = self.borders()
        pair = min(borders, key=lambda pair: (borders[pair].evidence, borders[pair].separation))
        self.join(*pair)
        return borders[pair]

    def evidence(self) -> list[float]:
        return [valley.evidence for valley in self.borders().values()]

    @property
    def k(self) -> int:
        return len(set(self.group_of))


def group_components(merger: Merger, beat_one_cloud: bool, k_max: int | None = None) -> Grouping:
    curved = [_join_if_curved(merger, island) for island in np.flatnonzero(merger.hollow).tolist()]
    dismissed = []
    # Gaussians that overlap leave faint valleys, which count only if there is one on every border.
    faint = beat_one_cloud and min(merger.evidence(), default=0) > THRESHOLDS.faint_evidence
    while not faint and min(merger.evidence(), default=np.inf) <= THRESHOLDS.valley_evidence:
        dismissed.append(merger.join_weakest())
    found = merger.k
    while k_max and merger.k > k_max:
        merger.join_weakest()
    group_of = np.unique(merger.group_of, return_inverse=True)[1]
    return Grouping(
        group_of, tuple(merger.borders().values()), tuple(dismissed), found, any(curved)
    )


def _join_if_curved(merger: Merger, island: int) -> bool:
    """The arcs of a ring show slight valleys, and blobs that stand in a circle show deep ones."""
    members = np.flatnonzero(merger.island_of == island)
    inside = [v.evidence for pair, v in merger.borders().items() if set(pair) <= set(members)]
    if not inside or np.median(inside) > THRESHOLDS.decisive_evidence:
        return False
    for other in members[1:]:
        merger.join(members[0], other)
    return True
