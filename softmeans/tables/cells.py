"""A typed column's cells as plain arrays."""

from collections.abc import Sequence
from typing import Literal

import numpy as np
import pandas as pd
from pandas.api.types import is_datetime64_any_dtype, is_numeric_dtype, is_timedelta64_dtype

ColumnKind = Literal["number", "date", "text"]
EPOCH = pd.Timestamp("1970-01-01")


def column_kind(cells: pd.Series) -> ColumnKind:
    if is_datetime64_any_dtype(cells):
        return "date"
    return "number" if is_numeric_dtype(cells) or is_timedelta64_dtype(cells) else "text"


def numbers_in(cells: pd.Series, codes: Sequence[float] = ()) -> np.ndarray:
    """Float64, with NaN for gaps, codes and infinities; dates count days from 1970.

    The result may share the table's memory, so it must not be written to.
    """
    if cells.dtype.kind == "M":
        cells = cells.dt.tz_localize(None) - EPOCH.as_unit("s")
    if cells.dtype.kind == "m":
        cells = cells.dt.total_seconds() / 86_400
    values = (
        cells.to_numpy("float64", na_value=np.nan) if cells.dtype != float else cells.to_numpy()
    )
    unusable = np.isinf(values) | np.isin(values, codes) if len(codes) else np.isinf(values)
    return np.where(unusable, np.nan, values) if unusable.any() else values


def blank_cells(cells: pd.Series, codes: Sequence[float] = ()) -> np.ndarray:
    if column_kind(cells) == "text":
        return cells.isna().to_numpy()
    return np.isnan(numbers_in(cells, codes))


def date_of(days: float) -> pd.Timestamp:
    """The inverse of `numbers_in` for a date, to the second."""
    return pd.Timestamp(round(days * 86_400), unit="s")
