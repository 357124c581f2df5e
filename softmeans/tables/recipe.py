"""The user's choices of how to turn a table into features, and the choices made for them."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from softmeans.tables.anomalies import certain_codes
from softmeans.tables.cells import blank_cells, column_kind, numbers_in
from softmeans.tables.table import Table

Scaling = Literal["standard", "robust", "none"]
Missing = Literal["drop", "median"]

FEW = 0.1  # a share of the rows that is no great loss
TOO_MANY = 0.4  # a share of the rows that no default may cost


@dataclass(frozen=True)
class Recipe:
    columns: tuple[str, ...]
    scaling: Scaling = "standard"
    log: tuple[str, ...] = ()
    missing: Missing = "drop"
    codes: tuple[tuple[str, float], ...] = ()  # (column, a value that means "missing" there)
    trim: tuple[str, ...] = ()  # columns in which a wild value leaves its row out

    def codes_in(self, column: str) -> tuple[float, ...]:
        return tuple(code for name, code in self.codes if name == column)


def default_recipe(table: Table) -> Recipe:
    """Standardised features, with unmistakable codes read as gaps and most rows kept."""
    codes: list[tuple[str, float]] = []
    gaps = {}
    for name in table.features:
        cells, found = table.frame[name], []
        if column_kind(cells) == "number":
            values = numbers_in(cells)
            found = certain_codes(values[~np.isnan(values)])
        codes += [(name, code) for code in found]
        gaps[name] = blank_cells(cells, found)

    # Filling a sparse column would make up a cluster at its median, and dropping its gaps would
    # cost too many rows, so it starts switched off.
    dense = {name: gap for name, gap in gaps.items() if gap.mean() <= TOO_MANY} or gaps
    return Recipe(tuple(dense), missing=_missing_rule(list(dense.values())), codes=tuple(codes))


def _missing_rule(gaps: list[np.ndarray]) -> Missing:
    """Leave rows out, since that invents nothing, unless thinly scattered gaps make it dear."""
    if not gaps:
        return "drop"
    per_row = np.sum(gaps, axis=0)
    per_row = per_row[per_row < len(gaps)]  # wholly empty rows go either way
    if not per_row.any():
        return "drop"
    cost = np.mean(per_row > 0)
    thin = max(gap.mean() for gap in gaps) <= FEW and per_row[per_row > 0].mean() <= len(gaps) / 5
    return "median" if cost > TOO_MANY or (cost > FEW and thin) else "drop"
