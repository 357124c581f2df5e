"""A column read as the type that the user says it is."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from softmeans.tables.cells import ColumnKind, column_kind, numbers_in
from softmeans.tables.known_columns import as_text
from softmeans.tables.reading.cells import MISSING_NUMBER
from softmeans.tables.reading.dates import FORMATS
from softmeans.tables.reading.exclusions import DATES, TEXT
from softmeans.tables.reading.numbers import loose_numbers
from softmeans.tables.reading.ordered import ranks_in
from softmeans.tables.steps import Retype
from softmeans.tables.table import Table

SPREADSHEET_ORIGIN = "1899-12-30"


def retyped(table: Table, retypes: Sequence[Retype]) -> Table:
    if not (retypes := [one for one in retypes if one.column in table.frame]):
        return table
    frame, details, excluded = (
        table.frame.copy(deep=False),
        dict(table.details),
        dict(table.excluded),
    )
    for one in retypes:
        name, is_ordered = one.column, one.kind == "ordered"
        if one.kind == "ordered":
            frame[name] = ranks_in(written(table, name), one.order)
        else:
            frame[name] = forced(table, name, one.kind)
        order = one.order if is_ordered else None
        details[name] = replace(table.details_of(name), order=order, forced=True)
        excluded.pop(name, None)
        if reason := {"text": TEXT, "date": DATES}.get(one.kind):
            excluded[name] = reason
    return replace(table, frame=frame, details=details, excluded=excluded)


def written(table: Table, name: str) -> pd.Series:
    """The cells as text. A word that was no number is still a word."""
    cells = table.original.get(name, table.frame[name])  # A second file may spell it otherwise.
    text = as_text(cells).mask(cells.isna())
    is_text = column_kind(table.frame[name]) == "text"
    return text.mask(table.frame[name].isna() if is_text else text.isin(MISSING_NUMBER))


def forced(table: Table, name: str, kind: ColumnKind) -> pd.Series:
    """A cell that cannot be read so is a gap."""
    cells = table.frame[name]
    if kind == "text":
        return written(table, name)
    if kind == column_kind(cells):
        return cells
    if kind == "number":
        is_date = column_kind(cells) == "date"
        return pd.Series(
            numbers_in(cells) if is_date else loose_numbers(cells, table.dialect.decimal or ".")
        )
    return _as_dates(cells, written(table, name))


def _as_dates(cells: pd.Series, text: pd.Series) -> pd.Series:
    """By the format that reads most of them, with the day first if that is a tie."""
    forms = (*FORMATS, "%Y%m%d", "%d/%m/%y", "%m/%d/%y", "%d.%m.%y", "%b %Y")
    sample = text.dropna().drop_duplicates().head(1000)
    counts = [
        pd.to_datetime(sample, format=form, errors="coerce", utc=True).count() for form in forms
    ]
    if max(counts) or column_kind(cells) == "text":
        dates = pd.to_datetime(
            text, format=forms[int(np.argmax(counts))], errors="coerce", utc=True
        )
        return dates.dt.tz_localize(None)
    # A spreadsheet's days, or a computer's seconds or thousandths.
    if (size := cells.abs().max()) < 1e5:
        return pd.to_datetime(
            cells, unit="D", origin=pd.Timestamp(SPREADSHEET_ORIGIN), errors="coerce"
        )
    return pd.to_datetime(cells, unit="s" if size < 1e10 else "ms", errors="coerce")
