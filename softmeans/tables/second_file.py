"""Reading a second file like the first, as far as it is like the first."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from softmeans.tables.alignment import twins_in
from softmeans.tables.reading import read_table, sheet_names
from softmeans.tables.reading.text import guess_encoding
from softmeans.tables.sources import File
from softmeans.tables.table import Dialect, Table, TableError


def read_like(first: Dialect, file: File, columns: Sequence[str], overrides: Dialect) -> Table:
    """The first reading that has all the columns, or else the first of all."""
    chosen = {name: value for name, value in vars(overrides).items() if value is not None}
    outcomes: list[Table | TableError] = []
    for dialect in dict.fromkeys(replace(d, **chosen) for d in _dialects(first, file)):
        try:
            table = _read(file, dialect, first.decimal)
        except TableError as error:
            outcomes.append(error)
            continue
        if all(twins_in(table, columns).values()):
            return table
        outcomes.append(table)
    if isinstance(outcomes[0], TableError):
        raise outcomes[0]
    return outcomes[0]


def _dialects(first: Dialect, file: File) -> Iterator[Dialect]:
    """A sheet and a code page cannot be guessed, so those of the first file come before a guess."""
    sheets = sheet_names(*file) if first.sheet else ()
    sheet = first.sheet if first.sheet in sheets else None
    encoding = first.encoding if first.encoding and not _is_unicode(first, file) else None
    yield Dialect(sheet, encoding)
    yield Dialect(sheet, encoding, first.separator, first.header_row)
    yield replace(first, sheet=sheet, decimal=None)
    yield from (Dialect(other, encoding) for other in sheets)


def _is_unicode(first: Dialect, file: File) -> bool:
    """Whether either file is."""
    with suppress(TableError):
        return "utf" in str(first.encoding).lower() or "utf" in guess_encoding(file.data)
    return False


def _read(file: File, dialect: Dialect, decimal_if_in_doubt: str | None) -> Table:
    try:
        return read_table(*file, dialect, to_cluster=False)
    except TableError as error:
        if error.setting != "decimal" or dialect.decimal or not decimal_if_in_doubt:
            raise
        return read_table(*file, replace(dialect, decimal=decimal_if_in_doubt), to_cluster=False)
