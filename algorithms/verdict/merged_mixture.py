"""Clusters made of Gaussians: a row's probability for a cluster is the sum over its components."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from algorithms.engine.arrays import Bools, Floats, Ints, as_matrix
from algorithms.mixture.gaussians import Gaussians, responsibilities

BLOCK_ROWS = 50_000


@dataclass(frozen=True)
class MergedMixture:
    components: Gaussians | None
    """None when all rows are one cluster."""
    cluster_of: Ints
    """The cluster of each component."""
    columns: Bools
    """Which columns the components describe."""

    @classmethod
    def single(cls, d: int) -> "MergedMixture":
        return cls(None, np.zeros(1, np.int64), np.ones(d, bool))

    @property
    def k(self) -> int:
        return int(self.cluster_of.max()) + 1

    def memberships(self, X: ArrayLike) -> Floats:
        """The probability of each cluster for each row, as (n, k)."""
        return np.vstack([self._block_memberships(block) for block in self._blocks(X)])

    def labels(self, X: ArrayLike) -> Ints:
        return np.concatenate(
            [self._block_memberships(block).argmax(axis=1) for block in self._blocks(X)]
        )

    def keeping(self, clusters: Ints) -> "MergedMixture":
        """Only these clusters, with clusters[j] now called j."""
        if self.components is None or len(clusters) == 1:
            return self.single(len(self.columns))
        kept, cluster_of = np.nonzero(self.cluster_of[:, None] == clusters)
        return replace(self, components=subset(self.components, kept), cluster_of=cluster_of)

    def _blocks(self, X: ArrayLike) -> list[Floats]:
        X = as_matrix(X)
        if X.shape[1] != len(self.columns):
            raise ValueError(f"X must have {len(self.columns)} columns, not {X.shape[1]}.")
        return [X[start : start + BLOCK_ROWS] for start in range(0, len(X), BLOCK_ROWS)]

    def _block_memberships(self, X: Floats) -> Floats:
        if self.components is None:
            return np.ones((len(X), 1))
        shares = responsibilities(X.compress(self.columns, axis=1), self.components)
        return np.column_stack([shares[:, self.cluster_of == j].sum(axis=1) for j in range(self.k)])


def subset(model: Gaussians, kept: Ints | Bools) -> Gaussians:
    weights = model.weights[kept]
    return Gaussians(weights / weights.sum(), model.means[kept], model.covariances[kept])
