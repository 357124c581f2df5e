"""A second table's columns, read as the first table read them."""

from collections.abc import Sequence

import pandas as pd

from softmeans.tables.table import Table, TableError
from softmeans.tables.wording import quoted


def aligned(other: Table, first: Table, columns: Sequence[str]) -> pd.DataFrame:
    if absent := [name for name in columns if name not in other.frame]:
        raise TableError(f"“{other.name}” has no column called {quoted(absent)}.")
    return other.frame
