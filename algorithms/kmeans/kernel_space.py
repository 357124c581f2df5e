"""Coordinates in which a kernel k-means fit is ordinary k-means, so that it can place new rows.

Which mean is nearest depends only on a row's projection on to the span of the k means. That has
k coordinates at most, and the row's mean similarity to each cluster gives them.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from algorithms.engine.arrays import Floats, Ints
from algorithms.engine.distances import squared_distances
from algorithms.engine.parallel import bursts


@dataclass(frozen=True)
class KernelSpace:
    """For the "rbf" kernel."""

    rows: Floats  # (n, d) those that were clustered
    basis: Floats  # (n, k at most) orthonormal directions, each a weighted sum of the rows
    width: float

    @classmethod
    def spanned_by(cls, X: Floats, labels: Ints, width: float) -> Self:
        members = labels[:, None] == np.unique(labels)
        means = members / members.sum(axis=0)
        gram = means.T @ cls(X, means, width).coordinates(X)
        lengths, directions = np.linalg.eigh(gram)
        spanned = lengths > 1e-14 * lengths.max()
        return cls(X, means @ directions[:, spanned] / np.sqrt(lengths[spanned]), width)

    def coordinates(self, X: Floats) -> Floats:
        found = np.empty((len(X), self.basis.shape[1]))
        for some in bursts(len(X), work_each=100 * self.rows.size):
            similarity = np.exp(squared_distances(X[some], self.rows) / (-2 * self.width**2))
            found[some] = similarity @ self.basis
        return found
