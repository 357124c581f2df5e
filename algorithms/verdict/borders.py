"""Which groups of rows are neighbours, and the valley on the border between two."""

import numpy as np

from algorithms.engine.arrays import Floats, Ints
from algorithms.engine.parallel import heartbeat
from algorithms.verdict.discriminant import held_out_positions
from algorithms.verdict.valley import Valley, find_valley

Pair = tuple[int, int]


def neighbours(X: Floats, labels: Ints) -> list[Pair]:
    """The pairs with no third group nearer to both, in Mahalanobis distance.

    This holds the minimum spanning tree, so every group can be reached from every other.
    """
    groups = [X[labels == j] for j in range(labels.max() + 1)]
    means = np.array([rows.mean(axis=0) for rows in groups])
    offsets = X - means[labels]
    # A small group's own covariance is singular, so each borrows from the pooled variances.
    borrowed = np.diag(offsets.var(axis=0) + 1e-12) * X.shape[1]
    covariances = np.array(
        [
            ((rows - mean).T @ (rows - mean) + borrowed) / (len(rows) + X.shape[1])
            for rows, mean in zip(groups, means, strict=True)
        ]
    )
    apart = np.zeros((len(groups), len(groups)))
    for i in range(1, len(groups)):
        heartbeat()
        lines = (means[:i] - means[i])[:, :, None]
        scaled = np.linalg.solve(covariances[:i] + covariances[i], lines)
        apart[i, :i] = apart[:i, i] = (lines * scaled).sum(axis=(1, 2))
    nearer = np.maximum(apart[:, None], apart[None]) < apart[:, :, None] * (1 - 1e-6)
    return [(i, j) for i, j in np.argwhere(np.triu(~nearer.any(axis=2), 1)).tolist()]


def valley_between(A: Floats, B: Floats) -> Valley:
    heartbeat()
    return find_valley(*held_out_positions(A, B))
