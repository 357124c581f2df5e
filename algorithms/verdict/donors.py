"""Stand-ins for gaps, for the parts of the search that need distances. No result holds one."""

import numpy as np

from algorithms.engine.arrays import Floats

MOST_DONORS = 1000


def completed(X: Floats) -> Floats:
    """Each gap borrows from the row that is nearest in the other columns."""
    gaps = np.isnan(X)
    if not gaps.any():
        return X
    known, values, X = (~gaps).astype(float), np.nan_to_num(X), X.copy()
    takers, donors = np.flatnonzero(gaps.any(axis=1)), slice(MOST_DONORS)
    squares = values[takers] ** 2 @ known[donors].T + known[takers] @ (values[donors] ** 2).T
    shared = known[takers] @ known[donors].T
    apart = (squares - 2 * values[takers] @ values[donors].T + 1) / (shared + 1e-3)
    apart += 1e-6 * np.random.default_rng(0).random(apart.shape)  # Ties must not all go one way.
    for c in np.flatnonzero(gaps.any(axis=0)):
        lacking = gaps[takers, c]
        nearest = np.where(gaps[donors, c], np.inf, apart[lacking]).argmin(axis=1)
        X[takers[lacking], c] = values[nearest, c]
    return X
