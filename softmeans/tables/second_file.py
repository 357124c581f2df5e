"""Reading a second file like the first, as far as it is like the first."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from softmeans.tables.alignment import twins_in
from softmeans.tables.reading import read_table, sheet_names
from softmeans.tables.reading.text import WESTERN
from softmeans.tables.sources import File
from softmeans.tables.table import Dialect, Table, TableError


def read_like(first: Dialect, file: File, columns: Sequence[str], overrides: Dialect) -> Table:
    """The first reading that has all the columns, or else the first of all."""
    chosen = {name: value for name, value in vars(overrides).items() if value is not None}
    outcomes: list[Table | TableError] = []
    for dialect in dict.fromkeys(replace(d, **chosen) for d in _dialects(first, file)):
        try:
            table = _read(file, dialect, first)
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
    """Which sheet is wanted cannot be guessed, so that of the first file comes before a guess."""
    sheets = sheet_names(*file) if first.sheet else ()
    sheet = first.sheet if first.sheet in sheets else None
    guessed = Dialect(sheet, hidden_rows=first.hidden_rows)
    yield replace(guessed, table=first.table)
    yield guessed
    yield replace(guessed, separator=first.separator, header_row=first.header_row)
    yield replace(first, sheet=sheet, decimal=None, put_back=None)
    yield from (replace(guessed, sheet=other) for other in sheets)


def _read(file: File, dialect: Dialect, first: Dialect) -> Table:
    legacy = WESTERN if (first.encoding or "utf").startswith("utf") else str(first.encoding)
    try:
        return read_table(*file, dialect, legacy=legacy, to_cluster=False)
    except TableError as error:
        if error.setting != "decimal" or dialect.decimal or not first.decimal:
            raise
        return _read(file, replace(dialect, decimal=first.decimal), first)
