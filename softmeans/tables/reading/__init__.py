"""Bytes in, a typed table out."""

import hashlib
import io

import pandas as pd

from softmeans.tables.reading.limits import LIMITS, check_size
from softmeans.tables.table import Dialect, Table, TableError

__all__ = ["LIMITS", "SUFFIXES", "read_table", "sheet_names", "table_from_frame"]

SUFFIXES = ("csv", "tsv", "txt", "data", "xlsx", "parquet")


def sheet_names(data: bytes, name: str) -> tuple[str, ...]:
    if not data.startswith(b"PK"):
        return ()
    return tuple(map(str, pd.ExcelFile(io.BytesIO(data), engine="calamine").sheet_names))


def read_table(data: bytes, name: str, dialect: Dialect = Dialect()) -> Table:  # noqa: B008
    check_size(len(data))
    try:
        if data.startswith(b"PK"):
            original = frame = pd.read_excel(
                io.BytesIO(data), dialect.sheet or 0, engine="calamine"
            )
        elif data.startswith(b"PAR1"):
            original = frame = pd.read_parquet(io.BytesIO(data))
        else:
            head = data[:1000].decode("latin-1")
            separator = dialect.separator or max(",;\t", key=head.count)
            decimal = dialect.decimal or ("," if separator == ";" else ".")
            dialect = Dialect(None, dialect.encoding or "utf-8", separator, 1, decimal)
            frame = pd.read_csv(
                io.BytesIO(data), sep=separator, decimal=decimal, encoding=dialect.encoding
            )
            original = pd.read_csv(
                io.BytesIO(data),
                sep=separator,
                dtype=str,
                na_filter=False,
                encoding=dialect.encoding,
            )
    except ValueError as error:
        raise TableError("The file could not be read as a table.") from error
    excluded = {str(c): "text" for c in frame.select_dtypes(exclude="number")}
    digest = hashlib.sha256(data + repr(dialect).encode()).hexdigest()
    return Table(name, digest, frame, original, excluded, (), dialect, sheet_names(data, name))


def table_from_frame(frame: pd.DataFrame, name: str) -> Table:
    frame = frame.reset_index(drop=True)
    digest = hashlib.sha256(frame.to_csv().encode()).hexdigest()
    return Table(name, digest, frame, frame, {"group": "known labels"} if "group" in frame else {})
