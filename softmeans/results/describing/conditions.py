"""Plain conditions on one column, with thresholds that a person would choose."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from softmeans.results.describing.columns import OTHERS, Column
from softmeans.results.describing.notation import exact_notation

CUTS = np.linspace(0.02, 0.98, 17)  # quantiles


@dataclass(frozen=True)
class Condition:
    column: str
    test: Literal["above", "up to", "is", "is not"]
    value: float
    text: str  # the value, as it is written

    def holds(self, values: np.ndarray) -> np.ndarray:
        """A gap meets no condition."""
        match self.test:
            case "above":
                return values > self.value
            case "up to":
                return values <= self.value
            case "is":
                return values == self.value
        return np.abs(values - self.value) > 0


def conditions_on(column: Column, values: np.ndarray, inside: np.ndarray) -> Iterator[Condition]:
    """`values` are a sample with NaN for its gaps, and `inside` marks a cluster's among them."""
    name, known = column.name, ~np.isnan(values)
    for place, level in enumerate(column.levels):
        if level != OTHERS:
            yield Condition(name, "is", place, level)
            if len(column.levels) > 2:
                yield Condition(name, "is not", place, level)
    if column.levels or not (known & inside).any():
        return
    cuts = np.union1d(*(_round_cuts(values[rows]) for rows in (known, known & inside)))
    notation = exact_notation(column.kind, cuts)
    least = column.values.min()
    for cut in cuts.tolist():
        yield Condition(name, "above", cut, notation(cut))
        yield Condition(name, "is" if cut == least else "up to", cut, notation(cut))


def _round_cuts(values: np.ndarray) -> np.ndarray:
    """Quantiles and both ends, each with no more digits than keep it apart from the next."""
    cuts = np.unique(np.quantile(values, [0, *CUTS, 1], method="lower"))
    if len(cuts) < 2:
        return cuts
    decimals = -np.floor(np.log10(np.gradient(cuts))).astype(int)
    return np.array([round(cut, int(d)) for cut, d in zip(cuts.tolist(), decimals, strict=True)])


def worded(conditions: Sequence[Condition]) -> str:
    """Such as "income above 62,000 but up to 90,000 and children is 0"."""
    by_column: dict[str, list[str]] = {}
    for one in sorted(conditions, key=lambda one: one.test):
        by_column.setdefault(one.column, []).append(f"{one.test} {one.text}")
    columns = dict.fromkeys(one.column for one in conditions)
    return " and ".join(f"{column} {' but '.join(by_column[column])}" for column in columns)
