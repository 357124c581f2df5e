"""Partitions for EM to start from.

k-means sees round clusters in whatever units it is given, and EM seldom leaves the valley that it
starts in. So the starts look at the data in several ways.
"""

from collections.abc import Iterator
from itertools import count

import numpy as np
from numpy.random import Generator

from algorithms.arrays import Floats, Ints
from algorithms.covariance import FLOOR_RATIO, Shape, column_variances
from algorithms.distances import two_nearest
from algorithms.kmeans import restarts
from algorithms.relocation import breathe
from algorithms.sample import Sample, best_of
from algorithms.seeding import plus_plus, random_rows

LLOYD_ITERATIONS = 30


def varied_partitions(X: Floats, k: int, shape: Shape, rng: Generator) -> Iterator[Ints]:
    """A good k-means partition in each view of the data, then ever more rough ones."""
    views = [Sample(view) for view in _views(X, shape)]
    for view in views:
        best = best_of(restarts(view, k, "k-means++", 3, LLOYD_ITERATIONS, rng))
        yield breathe(view, best, LLOYD_ITERATIONS, rng, depth=2).labels
    for turn in count():
        view = views[turn // 2 % len(views)]
        if turn % 2:
            yield two_nearest(view.X, random_rows(view, k, rng)).labels
        else:
            yield view.descend(plus_plus(view, k, rng), LLOYD_ITERATIONS).labels


def _views(X: Floats, shape: Shape) -> list[Floats]:
    """A round model depends on the units. The others do not, and so neither do their starts."""
    if shape.isotropic:
        return [X]
    standardized = (X - X.mean(axis=0)) / np.sqrt(column_variances(X))
    variances, axes = np.linalg.eigh(np.einsum("ia,ib->ab", standardized, standardized) / len(X))
    whitener = axes / np.sqrt(np.maximum(variances, FLOOR_RATIO))
    return [standardized, np.einsum("ia,ab->ib", standardized, whitener, order="C")]
