"""The noise twin: what the curves look like when there is nothing to find."""

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from algorithms.criteria.curves import Curves, curve_rows, trace_curves
from algorithms.engine.arrays import Floats, as_matrix, check_choice
from algorithms.engine.parallel import Progress

NOISE_KINDS = ("gaussian", "uniform", "shuffled")


def noise_twin(
    X: ArrayLike,
    k_max: int,
    kind: str = "gaussian",
    seed: int = 0,
    reference: str = "pca",
    progress: Progress | None = None,
) -> Curves:
    """The curves of `choose_k`, on as many rows with the same spread and no clusters."""
    X = as_matrix(X)
    check_choice(kind, NOISE_KINDS, "kind")
    # A stream of its own, lest the twin repeat data that was generated from the same seed.
    rng = np.random.default_rng([seed, *kind.encode()])
    noise = noise_like(X[curve_rows(X, seed)], kind, rng)
    return trace_curves(noise, k_max, seed, reference, progress)


def noise_like(X: Floats, kind: str, rng: Generator) -> Floats:
    """Rows with the total variance of X, so that both inertia curves start at the same height.

    "gaussian" and "uniform" match the spread along each principal axis. "shuffled" keeps each
    column's values, and with them any clusters that show in a single column.
    """
    if kind == "shuffled" or len(X) == 1:
        return rng.permuted(X, axis=0)
    center = X.mean(axis=0)
    _, lengths, axes = np.linalg.svd(X - center, full_matrices=False)
    shape = len(X), len(lengths)
    draws = rng.normal(size=shape) if kind == "gaussian" else rng.random(shape)
    draws -= draws.mean(axis=0)
    return center + draws * (lengths / np.linalg.norm(draws, axis=0)) @ axes
