"""Table + recipe -> the one matrix that every page and every export works from."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from softmeans.tables.alignment import aligned
from softmeans.tables.cells import blank_cells
from softmeans.tables.features import MAX_LEVELS, Feature, features_of
from softmeans.tables.recipe import TOO_MANY, Recipe
from softmeans.tables.scaling import Scale
from softmeans.tables.table import Table, TableError
from softmeans.tables.wording import all_quoted, counted, listed, written

MAX_CELLS = 200_000_000  # 1.6 GB of float64
LARGEST = 1e140  # beyond this, sums of squared distances can overflow


@dataclass(frozen=True, eq=False)
class Prepared:
    table: Table
    recipe: Recipe
    features: tuple[Feature, ...]
    scales: tuple[Scale, ...]
    X: np.ndarray  # (n, d), float64, C order, finite
    rows: np.ndarray  # where each row of X is in the table
    left_out: pd.Series  # for every row of the table, why it is not in X; "" if it is

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(feature.name for feature in self.features)

    @property
    def logged(self) -> np.ndarray:
        return np.array([feature.log is not None for feature in self.features])

    @cached_property
    def shares(self) -> dict[str, float]:
        """Each column's part of the mean squared distance between two rows."""
        variances = dict.fromkeys(self.recipe.columns, 0.0)
        for feature, scale, values in zip(self.features, self.scales, self.X.T, strict=True):
            variances[feature.column] += 0.0 if scale.constant else float(values.var())
        total = sum(variances.values()) or 1.0
        return {column: variance / total for column, variance in variances.items()}

    @cached_property
    def notes(self) -> tuple[str, ...]:
        return (*_notes_on_rows(self), *_notes_on_columns(self))

    def to_original(self, points: np.ndarray) -> np.ndarray:
        """Points of X's space in the table's units: days for a date, a share for an indicator."""
        values = np.array(points, dtype=float)
        for j, (feature, scale) in enumerate(zip(self.features, self.scales, strict=True)):
            unscaled = values[..., j] * scale.spread + scale.center
            values[..., j] = feature.log.undo(unscaled) if feature.log else unscaled
        return values

    def from_original(self, values: np.ndarray) -> np.ndarray:
        points = np.array(values, dtype=float)
        for j, (feature, scale) in enumerate(zip(self.features, self.scales, strict=True)):
            unscaled = feature.log.apply(points[..., j]) if feature.log else points[..., j]
            points[..., j] = (unscaled - scale.center) / scale.spread
        return points

    def unscaled(self) -> np.ndarray:
        """X before filling and scaling, with NaN for its gaps."""
        return np.column_stack([f.read(self.table.frame)[self.rows] for f in self.features])

    def scale_fold(self, train: np.ndarray, test: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Fill and scale two parts of `unscaled()`, learning how from the first alone."""
        scaled_train, scaled_test = np.empty(train.shape), np.empty(test.shape)
        for j, feature in enumerate(self.features):
            scale = Scale.fit(train[:, j], self.recipe.scaling, feature.spread)
            scaled_train[:, j], scaled_test[:, j] = map(scale.apply, (train[:, j], test[:, j]))
        return scaled_train, scaled_test

    def subset(self, positions: np.ndarray) -> "Prepared":
        """Only these rows of X, on the same scales."""
        return replace(self, X=self.X[positions], rows=self.rows[positions])

    def in_table_order(self, values: np.ndarray, blank: float) -> np.ndarray:
        """A value for each row of X, spread over the table's rows. Those left out get `blank`."""
        spread = np.full((len(self.table.frame), *values.shape[1:]), blank)
        spread[self.rows] = values
        return spread

    def apply(self, other: Table) -> "Prepared":
        """Another table in this one's space: the same logs, limits, medians and scales."""
        frame = aligned(other, self.table, self.recipe.columns)
        other = replace(other, frame=frame)
        rows, left_out = _choose_rows(frame, self.features, self.recipe)
        X = _empty_matrix(len(rows), len(self.features))
        for j, (feature, scale) in enumerate(zip(self.features, self.scales, strict=True)):
            X[:, j] = _checked(scale.apply(feature.read(frame)[rows]), feature)
        return replace(self, table=other, X=X, rows=rows, left_out=left_out)


def prepare(table: Table, recipe: Recipe) -> Prepared:
    frame = table.frame
    if not recipe.columns:
        raise TableError("No columns are chosen. Choose at least one to cluster by.")
    if absent := [name for name in recipe.columns if name not in frame]:
        raise TableError(f"This table has no column called {all_quoted(absent)}.")

    features = tuple(f for name in recipe.columns for f in features_of(frame[name], recipe))
    rows, left_out = _choose_rows(frame, features, recipe)
    X, scales = _empty_matrix(len(rows), len(features)), []
    for j, feature in enumerate(features):  # a column at a time, so X is the only large array
        values = feature.read(frame)[rows]
        scales.append(Scale.fit(values, recipe.scaling, feature.spread))
        X[:, j] = _checked(scales[j].apply(values), feature)
    return Prepared(table, recipe, features, tuple(scales), X, rows, left_out)


def _choose_rows(
    frame: pd.DataFrame, features: tuple[Feature, ...], recipe: Recipe
) -> tuple[np.ndarray, pd.Series]:
    """The rows to cluster, and for every other row the first reason found to leave it out."""
    gaps = {name: blank_cells(frame[name], recipe.codes_in(name)) for name in recipe.columns}
    faults = {}
    if len(gaps) > 1:
        faults["no value in any chosen column"] = np.all(list(gaps.values()), axis=0)
    if len(gaps) == 1 or recipe.missing == "drop":
        faults |= {f"no value in “{name}”": gap for name, gap in gaps.items()}
    for feature in features:
        if feature.fences:
            values, (low, high) = feature.read(frame), feature.fences
            faults[f"a wild value in “{feature.column}”"] = (values < low) | (values > high)

    reasons = np.zeros(len(frame), dtype=np.int16)
    for number, at_fault in enumerate(faults.values(), start=1):
        reasons[at_fault & (reasons == 0)] = number
    if reasons.all():
        emptiest = max(gaps, key=lambda name: gaps[name].sum())
        raise TableError(
            f"No row has a usable value in every chosen column. Switch off “{emptiest}”, "
            "which has the most gaps, or fill the gaps with the median."
        )
    left_out = pd.Categorical.from_codes(reasons, pd.Index(["", *faults]))
    return np.flatnonzero(reasons == 0), pd.Series(left_out)


def _empty_matrix(n: int, d: int) -> np.ndarray:
    if n * d > MAX_CELLS:
        raise TableError(
            f"{n:,} rows of {d:,} features are too many to hold. Switch off some columns, "
            "starting with text, which makes a feature for each of its values."
        )
    return np.empty((n, d))


def _checked(values: np.ndarray, feature: Feature) -> np.ndarray:
    if not max(-values.min(), values.max()) < LARGEST:
        raise TableError(
            f"“{feature.column}” holds numbers too large to measure distances with. "
            "Take its logarithm or switch it off."
        )
    return values


def _notes_on_rows(prepared: Prepared) -> Iterator[str]:
    frame, recipe = prepared.table.frame, prepared.recipe
    if lost := len(frame) - len(prepared.rows):
        counts = prepared.left_out.value_counts().drop("")
        reasons = listed([f"{count:,} with {reason}" for reason, count in counts.items() if count])
        yield f"Left out {lost:,} of {counted(len(frame), 'row')}: {reasons}."
    if recipe.missing == "median":
        filled = {
            name: int(blank_cells(frame[name], recipe.codes_in(name))[prepared.rows].sum())
            for name in recipe.columns
        }
        if total := sum(filled.values()):
            places = listed([f"{count:,} in “{name}”" for name, count in filled.items() if count])
            yield f"Filled {counted(total, 'gap')} with the median of the column: {places}."


def _notes_on_columns(prepared: Prepared) -> Iterator[str]:
    frame, recipe = prepared.table.frame, prepared.recipe
    for code in dict.fromkeys(code for _, code in recipe.codes):
        if names := [name for name in recipe.columns if code in recipe.codes_in(name)]:
            count = sum(int((frame[name] == code).sum()) for name in names)
            cells = f"{counted(count, 'cell')} of {all_quoted(names)}"
            yield f"Read {written(code)} as missing in {cells}."
    for name in prepared.table.features:
        if name not in recipe.columns:
            empty = blank_cells(frame[name], recipe.codes_in(name)).mean()
            if empty > TOO_MANY:
                yield f"“{name}” is switched off: it has no value in {empty:.0%} of the rows."
    for name in dict.fromkeys(f.column for f in prepared.features if f.kind == "text"):
        if (levels := frame[name].nunique()) > MAX_LEVELS:
            yield (
                f"“{name}” has {levels:,} different values. The {MAX_LEVELS} commonest are "
                "told apart, and the rest count as one."
            )
    pairs = zip(prepared.names, prepared.scales, strict=True)
    if constant := [name for name, scale in pairs if scale.constant]:
        yield f"The rows do not differ in {all_quoted(constant)}, so no distance comes of it."
