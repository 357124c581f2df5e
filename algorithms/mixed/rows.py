"""Rows whose columns are of two kinds, either of which may have gaps."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from algorithms.engine.arrays import Bools, Floats, Ints, as_matrix

GAP = -1


@dataclass(frozen=True)
class MixedRows:
    numbers: Floats  # (n, d); NaN is a gap
    codes: Ints  # (n, c) each categorical column's level, from 0; GAP is a gap
    levels: tuple[int, ...] = ()  # how many each of those columns has

    @classmethod
    def of(cls, X: "ArrayLike | MixedRows") -> "MixedRows":
        """An array becomes rows of numbers alone, with no gaps."""
        if isinstance(X, MixedRows):
            return X
        numbers = as_matrix(X)
        return cls(numbers, np.empty((len(numbers), 0), np.int64))

    def __len__(self) -> int:
        return len(self.numbers)

    def take(self, rows: Ints | Bools | slice) -> Self:
        return type(self)(self.numbers[rows], self.codes[rows], self.levels)

    def keeping(self, numbers: Ints, categories: Ints) -> Self:
        """Only these columns of each kind, in this order."""
        levels = tuple(self.levels[c] for c in categories)
        return type(self)(self.numbers.take(numbers, 1), self.codes.take(categories, 1), levels)

    def column(self, position: int) -> Floats:
        """Counting the numbers and then the categories, with NaN for a gap."""
        d = self.numbers.shape[1]
        if position < d:
            return self.numbers[:, position]
        return np.where(self.codes[:, position - d] == GAP, np.nan, self.codes[:, position - d])

    @property
    def column_of_level(self) -> Ints:
        return np.repeat(np.arange(len(self.levels)), self.levels)

    def within_columns(self, counts: Floats) -> Floats:
        """(k, all levels) counts, as shares of their own column's total."""
        if not self.levels:
            return counts
        totals = np.add.reduceat(counts, np.cumsum((0, *self.levels[:-1])), axis=1)
        return counts / totals.repeat(self.levels, axis=1)

    def level_counts(self) -> Floats:
        counts = (
            np.bincount(c - GAP, minlength=n + 1)[1:]
            for c, n in zip(self.codes.T, self.levels, strict=True)
        )
        return np.concatenate([np.zeros(0), *counts])

    def number_moments(self) -> tuple[Floats, Floats]:
        """The mean and the variance of each number, over the values that are there."""
        counts = np.maximum(np.count_nonzero(~np.isnan(self.numbers), axis=0), 1)
        means = np.nansum(self.numbers, axis=0) / counts
        return means, np.nansum((self.numbers - means) ** 2, axis=0) / counts

    def filled(self) -> Floats:
        """For k-means to find starts in: the mean in each gap, and an indicator for each level."""
        numbers = np.where(np.isnan(self.numbers), self.number_moments()[0], self.numbers)
        return np.hstack([numbers, self.indicators().toarray()]) if self.levels else numbers

    def indicators(self) -> Any:
        """A sparse (n, all levels) array, with a 1 for each level that a row has."""
        from scipy.sparse import csr_array

        known = self.codes != GAP
        places = (
            (self.codes + np.cumsum((0, *self.levels[:-1])))[known]
            if self.levels
            else np.zeros(0, int)
        )
        starts = np.append(0, known.sum(axis=1).cumsum())
        return csr_array((np.ones(len(places)), places, starts), (len(self), sum(self.levels)))
