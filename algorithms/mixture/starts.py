"""Partitions for EM to start from.

k-means sees round clusters in whatever units it is given, and EM seldom leaves the local maximum
that it starts near. So the starts look at the data in several ways.
"""

from collections.abc import Iterator
from itertools import count

import numpy as np
from numpy.random import Generator

from algorithms.engine.arrays import Floats, Ints, column_variances
from algorithms.engine.distances import two_nearest
from algorithms.engine.rows import WeightedRows
from algorithms.kmeans.descent import best_of, descend
from algorithms.kmeans.relocation import breathe
from algorithms.kmeans.search import restarts
from algorithms.kmeans.seeding import plus_plus, random_rows
from algorithms.mixture.covariance import MOST_CORRELATED_COLUMNS, CovarianceModel
from algorithms.mixture.floor import FLOOR_RATIO

LLOYD_ITERATIONS = 30


def varied_partitions(
    X: Floats, k: int, covariance: CovarianceModel, rng: Generator
) -> Iterator[Ints]:
    """A good k-means partition in each view of the data, then ever more rough ones."""
    views = [WeightedRows(view) for view in _views(X, covariance)]
    for view in views:
        best = best_of(restarts(view, k, "k-means++", 3, LLOYD_ITERATIONS, rng))
        yield breathe(view, best, LLOYD_ITERATIONS, rng, depth=2).labels
    for index in count():
        view = views[index // 2 % len(views)]
        if index % 2:
            yield two_nearest(view.X, random_rows(view, k, rng)).labels
        else:
            yield descend(view, plus_plus(view, k, rng), LLOYD_ITERATIONS).labels


def _views(X: Floats, covariance: CovarianceModel) -> list[Floats]:
    """A round model depends on the units. The others do not, and so neither do their starts."""
    if covariance.isotropic:
        return [X]
    standardized = (X - X.mean(axis=0)) / np.sqrt(column_variances(X))
    if X.shape[1] > MOST_CORRELATED_COLUMNS:  # Whitening so many would leave nothing but noise.
        return [standardized]
    variances, axes = np.linalg.eigh(np.einsum("ia,ib->ab", standardized, standardized) / len(X))
    whitener = axes / np.sqrt(np.maximum(variances, FLOOR_RATIO))
    return [standardized, np.einsum("ia,ab->ib", standardized, whitener, order="C")]
