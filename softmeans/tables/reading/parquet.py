"""Parquet, which already knows its names and types."""

import pyarrow as pa

from softmeans.tables.reading.limits import check_shape
from softmeans.tables.reading.strings import STRING
from softmeans.tables.table import TableError


def read_parquet(data: bytes) -> pa.Table:
    from pyarrow.parquet import ParquetFile

    try:
        file = ParquetFile(pa.BufferReader(data))
        check_shape(file.metadata.num_rows, len(file.schema_arrow))
        table = file.read()
    except (pa.ArrowException, OSError) as error:
        raise TableError("The Parquet file is damaged or cut off. Export it again.") from error
    if table.num_rows == 0:
        raise TableError("The file has column names but no data rows.")
    return table


def simplified(column: pa.ChunkedArray) -> pa.ChunkedArray:
    """The column as numbers, timestamps or strings."""
    if pa.types.is_integer(column.type) or pa.types.is_timestamp(column.type):
        return column
    if pa.types.is_floating(column.type) or pa.types.is_decimal(column.type):
        return column.cast(pa.float64())
    if pa.types.is_date(column.type):
        return column.cast(pa.timestamp("ms"))
    if not pa.types.is_duration(column.type):  # which would be cast to a bare count of ticks
        try:
            return column.cast(STRING)
        except pa.ArrowException:  # lists, records and raw bytes
            pass
    texts = [None if value is None else str(value) for value in column.to_pylist()]
    return pa.chunked_array([texts], STRING)
