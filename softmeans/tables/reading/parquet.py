"""Parquet, which already knows its names and types."""

import pyarrow as pa
import pyarrow.compute as pc

from softmeans.tables.reading.limits import check_shape, check_unpacked_size
from softmeans.tables.reading.strings import STRING
from softmeans.tables.table import TableError

NUMBERS_LEEWAY = 3  # times the limit: numbers, unlike text, are read with no second copy


def read_parquet(data: bytes) -> pa.Table:
    from pyarrow.parquet import ParquetFile

    try:
        file = ParquetFile(pa.BufferReader(data))
        check_shape(file.metadata.num_rows, len(file.schema_arrow))
        groups = map(file.metadata.row_group, range(file.num_row_groups))
        stored = sum(group.total_byte_size for group in groups)
        # Text is first read as it is stored, each value once, to see how large it would grow.
        texts = [field.name for field in file.schema_arrow if _is_text(field.type)]
        check_unpacked_size(stored // NUMBERS_LEEWAY)
        table = ParquetFile(pa.BufferReader(data), read_dictionary=texts).read()
    except (pa.ArrowException, OSError) as error:
        raise TableError("The Parquet file is damaged or cut off. Export it again.") from error
    if table.num_rows == 0:
        raise TableError("The file has column names but no data rows.")
    check_unpacked_size(sum(map(_bytes_of_text, table.columns)))
    return pa.table([_plain(column) for column in table.columns], table.column_names)


def _is_text(kind: pa.DataType) -> bool:
    return kind in (
        pa.string(),
        pa.large_string(),
        pa.string_view(),
        pa.binary(),
        pa.large_binary(),
    )


def _bytes_of_text(column: pa.ChunkedArray) -> int:
    if not pa.types.is_dictionary(column.type) or not _is_text(column.type.value_type):
        return 0
    lengths = (pc.binary_length(chunk.dictionary).take(chunk.indices) for chunk in column.chunks)
    return sum(pc.sum(each).as_py() or 0 for each in lengths)


def _plain(column: pa.ChunkedArray) -> pa.ChunkedArray:
    if pa.types.is_dictionary(column.type):
        return column.cast(column.type.value_type)
    # Python's times have no nanoseconds.
    return column.cast(STRING) if pa.types.is_time(column.type) else column


def simplified(column: pa.ChunkedArray) -> pa.ChunkedArray:
    """The column as numbers, timestamps or strings."""
    if pa.types.is_integer(column.type) or pa.types.is_timestamp(column.type):
        return column
    if pa.types.is_floating(column.type) or pa.types.is_decimal(column.type):
        return column.cast(pa.float64())
    if pa.types.is_date(column.type):
        return column.cast(pa.timestamp("ms"))
    if pa.types.is_duration(column.type):
        return pa.chunked_array([column.to_pandas().dt.total_seconds()])
    try:
        return column.cast(STRING)
    except pa.ArrowException:  # lists, records and raw bytes
        texts = [None if value is None else str(value) for value in column.to_pylist()]
        return pa.chunked_array([texts], STRING)
