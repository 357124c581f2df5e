"""Segments made of components: a row's probability for a segment is the sum over its own."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from algorithms.engine.arrays import Floats, Ints
from algorithms.kmeans.numbering import rank_by_size
from algorithms.mixed.model import MixedMixture
from algorithms.mixed.rows import MixedRows
from algorithms.verdict.projection import Projection

UNUSUAL = -1
BLOCK_ROWS = 200_000


@dataclass(frozen=True)
class Segmentation:
    projection: Projection | None = None
    components: MixedMixture | None = None
    """None when all rows are one segment."""
    segment_of: Ints | None = None
    """The segment of each component."""

    @property
    def k(self) -> int:
        return 1 if self.segment_of is None else int(self.segment_of.max()) + 1

    def memberships(self, X: ArrayLike | MixedRows) -> Floats:
        """The probability of each segment, as (n, k). A row that is likelier noise has zeros."""
        rows = MixedRows.of(X)
        found = np.ones((len(rows), self.k))
        if self.projection and self.components:
            belongs = np.eye(self.k)[self.segment_of]
            for start in range(0, len(rows), BLOCK_ROWS):
                block = slice(start, start + BLOCK_ROWS)
                shares = self.components.responsibilities(self.projection.of(rows.take(block)))
                clustered = shares.sum(axis=1, keepdims=True)
                shares *= (clustered > 0.5) / np.maximum(clustered, 0.5)
                found[block] = np.einsum("ij,jk->ik", shares, belongs)
        return found

    def keeping(self, segments: Ints) -> Self:
        """Only these segments, with segments[j] now called j."""
        if self.components is None or self.segment_of is None or len(segments) <= 1:
            return type(self)()
        kept, segment_of = np.nonzero(self.segment_of[:, None] == segments)
        return replace(self, components=self.components.keeping(kept), segment_of=segment_of)

    def numbered_by_size(self, rows: MixedRows) -> tuple[Self, Ints]:
        """With the largest segment first and none that wins no row; and the rows' labels."""
        labels = likeliest(self.memberships(rows))
        placed = labels[labels != UNUSUAL]
        order = rank_by_size(placed, self.k)[: len(np.unique(placed))] if len(placed) else placed
        if len(order) < self.k:
            return self.keeping(order).numbered_by_size(rows)
        return self.keeping(order), np.append(np.argsort(order), UNUSUAL)[labels]


def likeliest(memberships: Floats) -> Ints:
    """Each row's label, or UNUSUAL if it has no share in any cluster."""
    return np.where(memberships.any(axis=1), memberships.argmax(axis=1), UNUSUAL)
