"""How much a file may hold."""

from softmeans.tables.table import TableError

MEGABYTE = 2**20
MAX_BYTES = 200 * MEGABYTE
MAX_ROWS = 2_000_000
MAX_COLUMNS = 1_000
MAX_UNPACKED_BYTES = 200 * MEGABYTE

LIMITS = f"Up to {MAX_BYTES // MEGABYTE} MB, {MAX_ROWS:,} rows and {MAX_COLUMNS:,} columns."


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise TableError(f"The file is larger than {MAX_BYTES // MEGABYTE} MB.")
