"""A table from whatever a program has to hand: a path, a data frame or an array."""

from os import PathLike
from pathlib import Path

import numpy as np
import pandas as pd

from softmeans.tables.reading import read_frame, read_table
from softmeans.tables.reading.limits import check_size
from softmeans.tables.table import Dialect, Table, TableError

Source = str | PathLike[str] | pd.DataFrame | np.ndarray | Table


def table_from(source: Source, like: Table | None = None) -> Table:
    """`like` is an earlier table, whose decimal mark settles a file that leaves it in doubt."""
    if isinstance(source, Table):
        return source
    if not isinstance(source, str | PathLike):
        return read_frame(pd.DataFrame(source), "Data frame")
    path = Path(source).expanduser()
    check_size(path.stat().st_size)
    data = path.read_bytes()
    return read_like(like, data, path.name) if like else read_table(data, path.name)


def read_like(first: Table, data: bytes, name: str) -> Table:
    try:
        return read_table(data, name)
    except TableError as error:
        if error.setting != "decimal" or not first.dialect.decimal:
            raise
        return read_table(data, name, Dialect(decimal=first.dialect.decimal))
