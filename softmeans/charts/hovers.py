"""What a hover says of a row: its cells as the table has them, and not as they were scaled."""

from collections.abc import Sequence

import numpy as np

from softmeans.tables import Prepared
from softmeans.tables.cells import column_kind, numbers_in
from softmeans.tables.wording import counted

MOST_COLUMNS = 13
LONGEST_VALUE = 40
MISSING = "missing"


def hovered_columns(prepared: Prepared, on_axes: Sequence[int]) -> list[str]:
    """Those on the axes first."""
    first = [prepared.features[j].column for j in on_axes]
    return list(dict.fromkeys([*first, *prepared.recipe.columns]))[:MOST_COLUMNS]


def unlisted(prepared: Prepared, listed: Sequence[str]) -> str:
    rest = len(prepared.recipe.columns) - len(listed)
    return f"and {counted(rest, 'more column')}" if rest else ""


def cell_texts(prepared: Prepared, name: str, sample: np.ndarray) -> list[str]:
    table, rows = prepared.table, prepared.rows[sample]
    cells = table.frame[name].iloc[rows]
    if column_kind(cells) == "number" and not table.details_of(name).order:
        values = numbers_in(cells, prepared.recipe.codes_in(name))
        return [MISSING if value != value else f"{value:.11g}" for value in values.tolist()]
    words = table.original[name].iloc[rows].astype("str").str.slice(0, LONGEST_VALUE)
    return words.str.replace(r"\s+", " ", regex=True).where(cells.notna(), MISSING).tolist()
