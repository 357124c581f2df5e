"""Three ways to choose the rows at which Lloyd's algorithm starts."""

import math
from collections.abc import Callable

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from algorithms.engine.arrays import Floats, as_matrix, check_choice, check_count, check_enough_rows
from algorithms.engine.distances import own_distances
from algorithms.engine.rows import WeightedRows


def initial_centers(X: ArrayLike, k: int, init: str = "k-means++", seed: int = 0) -> Floats:
    """k different rows of X, chosen by the named seeding."""
    X = as_matrix(X)
    check_count(k, "K")
    check_choice(init, SEEDINGS, "init")
    check_enough_rows(X, k)
    return SEEDINGS[init](WeightedRows(X), k, np.random.default_rng(seed))


def plus_plus(sample: WeightedRows, k: int, rng: Generator) -> Floats:
    """Draw each seed in proportion to its squared distance from the seeds so far.

    This is the greedy form (Arthur and Vassilvitskii, 2007): the best of a few draws is kept.
    """
    draws = rng.random((k, 2 + int(math.log(k))))
    draws[0] = draws[0, 0]  # The first seed is left to chance.
    return sample.X[sample.draw_by_distance(draws)]


def random_rows(sample: WeightedRows, k: int, rng: Generator) -> Floats:
    """Draw rows at random, passing over repeats."""
    seeds: dict[tuple[float, ...], Floats] = {}
    for row in rng.permutation(len(sample.X)):
        seeds.setdefault(tuple(sample.X[row]), sample.X[row])
        if len(seeds) == k:
            break
    return np.array(list(seeds.values()))


def farthest_rows(sample: WeightedRows, k: int, rng: Generator) -> Floats:
    """Start anywhere, then always take the row farthest from the seeds so far."""
    X = sample.X
    chosen = [rng.integers(len(X))]
    distances, together = np.full(len(X), np.inf), np.zeros(len(X), np.int64)
    while len(chosen) < k:
        distances = np.minimum(distances, own_distances(X, X[chosen[-1:]], together))
        chosen.append(distances.argmax())
    return X[chosen]


Seeding = Callable[[WeightedRows, int, Generator], Floats]
SEEDINGS: dict[str, Seeding] = {
    "k-means++": plus_plus,
    "random": random_rows,
    "farthest": farthest_rows,
}
