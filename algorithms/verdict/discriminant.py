"""Look at two groups along the line that best tells them apart, without flattering them."""

import numpy as np

from algorithms.engine.arrays import Floats


def held_out_positions(A: Floats, B: Floats) -> tuple[Floats, Floats]:
    """Each row's place on Fisher's discriminant, where A's centre is 0 and B's is 1.

    With few rows and many columns, some direction separates any two groups. So each row is placed
    on the direction fitted to all the other rows.
    """
    within = np.vstack([A - A.mean(axis=0), B - B.mean(axis=0)])
    between = B.mean(axis=0) - A.mean(axis=0)
    # The trace of `between` keeps a column usable when it is constant inside both groups.
    scale = np.sqrt((within**2).sum(axis=0) + 1e-6 * between**2)
    scale[scale == 0] = 1
    within, between = within / scale, between / scale

    correlation = within.T @ within
    trust = _trust_in(correlation, len(within))
    values, vectors = np.linalg.eigh(trust * correlation + (1 - trust) * np.eye(len(between)))
    whiten = vectors / np.sqrt(values)
    within, between = within @ whiten, between @ whiten
    from_a = _leave_one_out(within[: len(A)], between, trust)
    from_b = _leave_one_out(within[len(A) :], -between, trust)
    return from_a, 1 - from_b


def _trust_in(correlation: Floats, n: int) -> float:
    """The share of the squared correlations that chance alone would not have produced."""
    squares = np.square(correlation[np.triu_indices(len(correlation), 1)])
    chance, observed = ((1 - squares) ** 2).sum() / n, squares.sum()
    return min(1 - chance / observed, 1 - 1e-6) if observed > chance else 0.0


def _leave_one_out(offsets: Floats, between: Floats, trust: float) -> Floats:
    """How far each row lies from its own centre towards the other, both refitted without it.

    The scatter has been whitened, and removing one row changes it by rank one, so the
    Sherman–Morrison formula gives every refit at once.
    """
    m = len(offsets)
    own = offsets * m / (m - 1)
    line = between + offsets / (m - 1)
    gain = trust / (1 - trust * (own * offsets).sum(axis=1))
    direction = line + own * (gain * (offsets * line).sum(axis=1))[:, None]
    return (own * direction).sum(axis=1) / (line * direction).sum(axis=1)
