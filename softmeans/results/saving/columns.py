"""A table's column as plain arrays, and back, with every cell as it was."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from numbers import Integral, Real
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from softmeans.results.saving.archive import NUMERIC

# A workbook's column can mix these. A cell's type is its place here, so only add to the end.
CELL_TYPES: tuple[tuple[Any, Callable[[Any], str], Callable[[str], object]], ...] = (
    (str, str, str),
    (bool | np.bool_, str, "True".__eq__),
    (Integral, str, int),
    (Real, str, float),
    (datetime, lambda cell: cell.isoformat(), datetime.fromisoformat),
    (date, date.isoformat, date.fromisoformat),
    (time, time.isoformat, time.fromisoformat),
    (timedelta, str, lambda text: pd.Timedelta(text).to_pytimedelta()),
    (Decimal, str, Decimal),
)


@dataclass(frozen=True)
class Cells:
    values: np.ndarray  # numbers or dates; for text, the UTF-8 of all the cells, end to end
    zone: str | None = None  # of dates, which are then in UTC
    lengths: np.ndarray | None = None  # of text, in bytes; −1 for a gap
    types: np.ndarray | None = None  # of cells that are written as text but are not all text


def stored(cells: pd.Series) -> Cells:
    if isinstance(cells.dtype, pd.DatetimeTZDtype):
        return Cells(cells.dt.tz_convert(None).to_numpy(), zone=pa.array(cells[:0]).type.tz)
    if isinstance(cells.dtype, np.dtype) and cells.dtype.kind in NUMERIC:
        return Cells(cells.to_numpy())
    if isinstance(cells.dtype, pd.StringDtype):
        return _as_text(pa.array(cells))
    written = [_written(cell) for cell in cells.astype(object).where(cells.notna(), None)]
    types, texts = zip(*written, strict=True)
    return _as_text(pa.array(texts, pa.large_string()), np.array(types, np.uint8))


def restored(cells: Cells) -> pd.Series:
    if cells.lengths is None:
        values = pd.Series(cells.values, copy=False)
        return values.dt.tz_localize("UTC").dt.tz_convert(cells.zone) if cells.zone else values
    ends = np.append(0, cells.lengths.clip(0).cumsum(dtype=np.int64))
    present = np.packbits(cells.lengths >= 0, bitorder="little")
    buffers = map(pa.py_buffer, (ends, cells.values, present))
    text = pa.LargeStringArray.from_buffers(len(cells.lengths), *buffers)
    text.validate(full=True)
    if cells.types is None:
        return pd.Series(text, dtype="str")
    pairs = zip(cells.types, text.to_pylist(), strict=True)
    return pd.Series([c if c is None else CELL_TYPES[t][2](c) for t, c in pairs], dtype=object)


def _written(cell: object) -> tuple[int, str | None]:
    """Anything else, such as a list, is kept as the text that a download would show."""
    for number, (kind, write, _) in enumerate(CELL_TYPES):
        if isinstance(cell, kind):
            return number, write(cell)
    return 0, None if cell is None else str(cell)


def _as_text(text: pa.Array | pa.ChunkedArray, types: np.ndarray | None = None) -> Cells:
    lengths = pc.binary_length(text).fill_null(-1).to_numpy()
    present = pa.chunked_array(text).drop_null().cast(pa.large_binary()).combine_chunks()
    whole = pa.LargeListArray.from_arrays([0, len(present)], present)
    joined = pc.binary_join(whole, pa.scalar(b"", pa.large_binary()))[0].as_buffer()
    narrowest = np.min_scalar_type(-1 - int(lengths.max(initial=0)))
    return Cells(np.frombuffer(joined, np.uint8), lengths=lengths.astype(narrowest), types=types)
