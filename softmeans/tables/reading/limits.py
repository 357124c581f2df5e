"""How much a file may hold, and the refusals past that."""

from softmeans.tables.table import TableError

MEGABYTE = 2**20
MAX_BYTES = 200 * MEGABYTE
MAX_ROWS = 2_000_000
MAX_COLUMNS = 25_000
MAX_CELLS = 100_000_000  # compressed and sparse files can promise more cells than they have bytes
MAX_UNPACKED_BYTES = 300 * MEGABYTE

LIMITS = (
    f"A file may have up to {MAX_BYTES // MEGABYTE} MB, {MAX_ROWS:,} rows, {MAX_COLUMNS:,} columns "
    f"and {MAX_CELLS // 10**6} million cells, and may unpack to "
    f"{MAX_UNPACKED_BYTES // MEGABYTE} MB."
)


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise TableError(
            f"The file is larger than the limit of {MAX_BYTES // MEGABYTE} MB. "
            "Save fewer rows or columns, or save it as Parquet."
        )


def check_unpacked_size(size: int) -> None:
    if size > MAX_UNPACKED_BYTES:
        raise TableError(
            f"The file unpacks to more than the limit of {MAX_UNPACKED_BYTES // MEGABYTE} MB. "
            "Save only the rows and columns that you need."
        )


def check_shape(rows: int, columns: int) -> None:
    if rows > MAX_ROWS:
        raise TableError(
            f"The table has more than the limit of {MAX_ROWS:,} rows. Save a sample of them."
        )
    if columns > MAX_COLUMNS:
        raise TableError(
            f"The table has at least {columns:,} columns, and the limit is {MAX_COLUMNS:,}. "
            "Save only those that you need."
        )
    if rows * columns > MAX_CELLS:
        raise TableError(
            f"The table spans more than the limit of {MAX_CELLS // 10**6} million cells. "
            "Save fewer rows or columns, and delete any stray cells far from the rest."
        )
