"""What is done to a table before its columns are prepared: other types, fewer rows, grouping."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
import pandas as pd

from softmeans.tables.cells import column_kind, numbers_in


@dataclass(frozen=True)
class Retype:
    column: str
    kind: Literal["number", "date", "text", "ordered"]
    order: tuple[str, ...] = ()


@dataclass(frozen=True)
class Filter:
    """Keeps the rows with one of these words, or with a number or date within these limits."""

    column: str
    words: tuple[str, ...] = ()
    low: float | None = None  # a date counts days
    high: float | None = None

    def keeps(self, frame: pd.DataFrame) -> np.ndarray:
        cells = frame[self.column]
        if column_kind(cells) == "text":
            return cells.isin(self.words).to_numpy() | (not self.words)
        values, kept = numbers_in(cells), np.ones(len(cells), bool)
        values = np.floor(values) if column_kind(cells) == "date" else values
        if self.low is not None:
            kept &= values >= self.low
        return kept if self.high is None else kept & (values <= self.high)


@dataclass(frozen=True)
class Summary:
    function: Literal["count", "distinct", "sum", "mean", "days since", "product"]
    columns: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return {
            "count": "Number of rows",
            "distinct": "Number of {}",
            "sum": "Total {}",
            "mean": "Mean {}",
            "days since": "Days since last {}",
            "product": "Total {} × {}",
        }[self.function].format(*self.columns)


@dataclass(frozen=True)
class Grouping:
    """One row for each value of `key`."""

    key: str
    summaries: tuple[Summary, ...]


@dataclass(frozen=True)
class Steps:
    retypes: tuple[Retype, ...] = ()
    filters: tuple[Filter, ...] = ()
    grouping: Grouping | None = None

    @property
    def inputs(self) -> list[str]:
        """The columns that the filters and the grouping read."""
        names = [one.column for one in self.filters]
        if self.grouping:
            names += [self.grouping.key, *(c for s in self.grouping.summaries for c in s.columns)]
        return list(dict.fromkeys(names))

    def kept_rows(self, frame: pd.DataFrame) -> np.ndarray:
        return np.logical_and.reduce(
            [np.ones(len(frame), bool), *(f.keeps(frame) for f in self.filters)]
        )

    def renamed(self, names: Mapping[str, str]) -> "Steps":
        def new(column: str) -> str:
            return names.get(column, column)

        grouping = self.grouping and Grouping(
            new(self.grouping.key),
            tuple(Summary(s.function, tuple(map(new, s.columns))) for s in self.grouping.summaries),
        )
        return Steps(
            tuple(replace(one, column=new(one.column)) for one in self.retypes),
            tuple(replace(one, column=new(one.column)) for one in self.filters),
            grouping,
        )
