"""A table from whatever a program has to hand: a path, a file's bytes, a data frame or an array."""

from os import PathLike
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from softmeans.tables.reading import read_frame, read_table
from softmeans.tables.reading.limits import check_size
from softmeans.tables.table import Table

# The names of tables that no file holds.
PASTED, DRAWN = "Pasted text", "Your drawing"


class File(NamedTuple):
    data: bytes
    name: str


FileSource = str | PathLike | File
Source = FileSource | pd.DataFrame | np.ndarray | Table


def table_from(source: Source, to_cluster: bool = True) -> Table:
    if isinstance(source, Table):
        return source
    if isinstance(source, FileSource):
        return read_table(*file_of(source), to_cluster=to_cluster)
    return read_frame(pd.DataFrame(source), "Data frame", to_cluster=to_cluster)


def file_of(source: FileSource) -> File:
    if isinstance(source, File):
        return source
    path = Path(source).expanduser()
    check_size(path.stat().st_size)
    return File(path.read_bytes(), path.name)
