"""Whole-column operations on Arrow strings, with masks as NumPy arrays."""

from collections.abc import Iterable
from typing import TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from softmeans.tables.reading.cells import PADDING

Strings: TypeAlias = pa.ChunkedArray
Mask: TypeAlias = NDArray[np.bool_]
Indices: TypeAlias = NDArray[np.intp]

STRING = pa.large_string()  # what pandas uses, so a column passes to it without a copy
SAMPLE_SIZE = 60


def as_mask(flags: pa.ChunkedArray) -> Mask:
    return flags.fill_null(False).to_numpy(zero_copy_only=False)


def matches(cells: Strings, pattern: str) -> Mask:
    return as_mask(pc.match_substring_regex(cells, pattern))


def contains(cells: Strings, text: str) -> Mask:
    return as_mask(pc.match_substring(cells, text))


def trimmed(cells: Strings) -> Strings:
    return pc.utf8_trim(cells, PADDING)


def blanked(cells: Strings, mask: Mask) -> Strings:
    return pc.if_else(mask, None, cells) if mask.any() else cells


def among(cells: Strings, spellings: Iterable[str]) -> Mask:
    return as_mask(pc.is_in(cells, pa.array(list(spellings), STRING)))


def sample(cells: Strings) -> list[str]:
    """Present values from the whole length of the column, the same ones every time."""
    present = cells.drop_null()
    if len(present) <= SAMPLE_SIZE:
        return present.to_pylist()
    rows = np.linspace(0, len(present) - 1, SAMPLE_SIZE, dtype=np.intp)
    return present.take(rows).to_pylist()
