"""The user's choices of how to turn a table into features."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal, Self

from softmeans.tables.steps import Steps

Scaling = Literal["standard", "robust", "none"]
Missing = Literal["keep", "drop", "median"]

MOST_COLUMNS = 1000  # that are clustered by at first
FEW = 0.1  # a share of the rows that is no great loss
TOO_MANY = 0.4  # a share of the rows: a column with more gaps starts switched off


@dataclass(frozen=True)
class Recipe:
    columns: tuple[str, ...]
    scaling: Scaling = "standard"
    log: tuple[str, ...] = ()
    missing: Missing = "drop"
    codes: tuple[tuple[str, float], ...] = ()  # (column, a value that means "missing" there)
    trim: tuple[str, ...] = ()  # columns in which a wild value leaves its row out
    cap: tuple[str, ...] = ()  # and those in which it is pulled in, and does not set the scale
    categories: tuple[str, ...] = ()  # numbers that are only codes; text always is
    cycles: tuple[tuple[str, float], ...] = ()  # (a circular column, the length of one turn)
    identifiers: tuple[str, ...] = ()  # beside those that the reader found
    ignored: tuple[str, ...] = ()  # Any other column describes the clusters.
    described: tuple[str, ...] = ()  # that would be ignored by default
    steps: Steps = Steps()

    def codes_in(self, column: str) -> tuple[float, ...]:
        return tuple(code for name, code in self.codes if name == column)

    def renamed(self, names: Mapping[str, str]) -> Self:
        """The same choices, for columns that now have other names."""

        def each(columns: tuple[str, ...]) -> tuple[str, ...]:
            return tuple(names.get(column, column) for column in columns)

        return replace(
            self,
            columns=each(self.columns),
            log=each(self.log),
            codes=tuple((names.get(column, column), code) for column, code in self.codes),
            trim=each(self.trim),
            cap=each(self.cap),
            categories=each(self.categories),
            cycles=tuple((names.get(column, column), turn) for column, turn in self.cycles),
            identifiers=each(self.identifiers),
            ignored=each(self.ignored),
            described=each(self.described),
            steps=self.steps.renamed(names),
        )
