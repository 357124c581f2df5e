"""The map from a table's rows to those that a model describes."""

from dataclasses import dataclass, replace

import numpy as np

from algorithms.engine.arrays import Floats, Ints
from algorithms.mixed.rows import MixedRows
from algorithms.verdict.thresholds import THRESHOLDS


@dataclass(frozen=True)
class Projection:
    shape: tuple[int, int]  # the table's numbers and categories
    numbers: Ints  # those that count
    categories: Ints
    origin: Floats
    unit: float
    axes: Floats | None = None  # (numbers, fewer) principal components, for a wide table

    def of(self, rows: MixedRows) -> MixedRows:
        if (found := (rows.numbers.shape[1], len(rows.levels))) != self.shape:
            raise ValueError(f"X must have {sum(self.shape)} columns, not {sum(found)}.")
        rows = rows.keeping(self.numbers, self.categories)
        numbers = (rows.numbers - self.origin) / self.unit
        if self.axes is not None:
            # A row with gaps is scored on the part of each axis that it has values for.
            known = ~np.isnan(numbers)
            covered = np.where(known.any(axis=1, keepdims=True), known @ self.axes**2, np.nan)
            numbers = np.nan_to_num(numbers) @ self.axes / np.maximum(covered, 0.1)
        return replace(rows, numbers=numbers)


def principal_axes(X: Floats) -> Floats | None:
    """None unless the table is wide."""
    if X.shape[1] <= THRESHOLDS.wide:
        return None
    from sklearn.utils.extmath import randomized_svd

    count = min(THRESHOLDS.components_kept, max(len(X) // 4, 1))
    return randomized_svd(X - X.mean(axis=0), count, random_state=0)[2].T


def reduced(X: Floats) -> Floats:
    axes = principal_axes(X)
    return np.ascontiguousarray(X if axes is None else X @ axes)
