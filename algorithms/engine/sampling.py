"""Samples and folds that depend on the rows' values and the seed, never on their order."""

import numpy as np

from algorithms.engine.arrays import Floats, Ints, column_variances


def shuffled_order(X: Floats, seed: int) -> Ints:
    """The row positions in a random order, which visits the same values however X was sorted."""
    # Sorting on one arbitrary blend of the columns is far quicker than sorting on each in fold_of.
    blend = np.random.default_rng(0).uniform(1, 2, X.shape[1]) / np.sqrt(column_variances(X))
    by_value = np.argsort(np.einsum("ic,c->i", X - X.min(axis=0), blend))
    return np.random.default_rng(seed).permutation(by_value)


def seeded_sample(X: Floats, size: int, seed: int) -> Ints:
    """The positions, in rising order, of at most `size` rows."""
    return np.arange(len(X)) if len(X) <= size else np.sort(shuffled_order(X, seed)[:size])


def folds(rows: Ints, count: int) -> list[tuple[Ints, Ints]]:
    """Deal the rows into (train, test) pairs, so that each row is tested once."""
    fold_of = np.arange(len(rows)) % count
    return [(rows[fold_of != fold], rows[fold_of == fold]) for fold in range(min(count, len(rows)))]
