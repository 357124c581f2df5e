"""The arrays that every algorithm takes, and the checks that they pass on the way in."""

from collections.abc import Collection
from numbers import Integral

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Bools = NDArray[np.bool_]

SMALLEST = 1e-100


def as_matrix(values: ArrayLike, name: str = "X") -> Floats:
    """Finite float64 rows, in the one memory layout that the kernels are compiled for."""
    try:
        matrix = np.asarray(values)
        if matrix.dtype.kind in "cmM":  # NumPy would silently mangle complex numbers and dates.
            raise TypeError
        if matrix.dtype != np.float64 or not matrix.flags.carray:
            matrix = matrix.astype(np.float64, order="C")
    except (TypeError, ValueError):
        raise ValueError(f"{name} must hold rows of real numbers, with none missing.") from None
    if matrix.size == 0:
        raise ValueError(f"{name} is empty: it needs at least one row and one column.")
    if matrix.ndim == 1:
        matrix = matrix.reshape(-1, 1)
    if matrix.ndim != 2:
        raise ValueError(f"{name} must have rows and columns, not {matrix.ndim} dimensions.")
    if not np.einsum("ij,ij->", matrix, matrix) < 1e300:
        if np.isnan(matrix).any():
            raise ValueError(f"{name} contains NaN (missing values).")
        if np.isinf(matrix).any():
            raise ValueError(f"{name} contains infinity.")
        raise ValueError(f"{name} holds values too large to square. Rescale it.")
    return matrix


def working_unit(X: Floats) -> float:
    """1, unless the values are so small that their squares would vanish. Then it is their size."""
    if np.abs(X[0]).max() > SMALLEST:
        return 1.0
    size = float(max(X.max(), -X.min()))
    return size if 0 < size <= SMALLEST else 1.0


def in_working_units(X: Floats) -> Floats:
    """For a result that has no units."""
    return X if (unit := working_unit(X)) == 1 else X / unit


def as_points(values: ArrayLike, X: Floats, name: str, k: int | None = None) -> Floats:
    """Centres or means that live in the same space as the rows of X."""
    points = as_matrix(values, name)
    expected = (len(points) if k is None else k, X.shape[1])
    if points.shape != expected:
        raise ValueError(f"{name} must have shape {expected}, K by columns, not {points.shape}.")
    return points


def as_labels(values: ArrayLike, n: int, k: int, name: str = "labels") -> Ints:
    """One cluster number, from 0 to k − 1, for each of n rows."""
    labels = np.asarray(values)
    if labels.shape != (n,):
        raise ValueError(f"{name} must hold one label for each of the {n} rows.")
    if labels.dtype.kind not in "biu" or labels.min() < 0 or labels.max() >= k:
        raise ValueError(f"{name} must hold whole numbers from 0 to {k - 1}.")
    return np.array(labels, np.int64)


def encode_labels(values: ArrayLike, n: int) -> Ints:
    """Labels of any kind, as the numbers 0, 1, ... with none left out."""
    labels = np.asarray(values)
    if labels.shape != (n,):
        raise ValueError(f"labels must hold one label for each of the {n} rows.")
    return np.unique(labels, return_inverse=True)[1]


def check_count(value: int, name: str) -> None:
    if not isinstance(value, Integral) or value < 1:
        raise ValueError(f"{name} must be a whole number, at least 1, not {value}.")


def check_choice(value: str, choices: Collection[str], name: str) -> None:
    if value not in choices:
        raise ValueError(f"{name} must be one of {', '.join(choices)}; not {value!r}.")


def check_enough_rows(X: Floats, k: int) -> None:
    distinct = count_distinct_rows(X, up_to=k)
    if distinct < k:
        rows = "1 distinct row" if distinct == 1 else f"{distinct} distinct rows"
        raise ValueError(f"K = {k} is too many: the data has only {rows}.")


def count_distinct_rows(X: ArrayLike, up_to: int) -> int:
    """The number of different rows, or `up_to` as soon as that many have been seen."""
    X = np.asarray(X)
    seen: set[bytes] = set()
    start, size = 0, 2 * up_to
    while start < len(X) and len(seen) < up_to:
        rows = as_matrix(X[start : start + size]) + 0.0  # Adding zero turns −0.0 into 0.0.
        seen.update(rows.view(f"V{rows[0].nbytes}").ravel().tolist())
        start, size = start + size, min(2 * size, 65_536)
    return min(len(seen), up_to)


def column_variances(X: Floats) -> Floats:
    """Each column's variance. A constant column has no scale, so it borrows the others' mean."""
    offsets = X - X[0]  # Exactly zero in a constant column, as X − mean need not be.
    means = np.einsum("ic->c", offsets) / len(X)
    variances = np.einsum("ic,ic->c", offsets, offsets) / len(X) - means**2
    return np.where(variances > 0, variances, variances.mean() or 1.0)
