"""Table + recipe -> the one matrix that every page and every export works from."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from algorithms import MixedRows
from algorithms.engine.arrays import working_unit
from softmeans.tables.cells import blank_cells
from softmeans.tables.features import Feature, features_of
from softmeans.tables.mixed import indicator_places, mixed_rows, number_places
from softmeans.tables.notes import notes_on_columns, notes_on_constants, notes_on_rows
from softmeans.tables.recipe import Recipe
from softmeans.tables.scaling import Scale
from softmeans.tables.shaping import shaped
from softmeans.tables.table import Table, TableError
from softmeans.tables.wording import all_quoted

MAX_CHOSEN = 2000  # columns
MAX_CELLS = 200_000_000  # 1.6 GB of float64
LARGEST = 1e140  # beyond this, sums of squared distances can overflow


@dataclass(frozen=True, eq=False)
class Prepared:
    table: Table
    recipe: Recipe
    features: tuple[Feature, ...]
    scales: tuple[Scale, ...]
    X: np.ndarray  # (n, d), float64, C order, finite
    gaps: np.ndarray | None  # (n, d): where X holds only a stand-in; None if nowhere
    rows: np.ndarray  # where each row of X is in the table
    left_out: pd.Series  # for every row of the table, why it is not in X; "" if it is
    source: Table  # as it was read; `table` is the same after the recipe's steps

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
        pairs = zip(self.names, self.scales, strict=True)
        return (
            *notes_on_rows(self.table, self.recipe, self.rows, self.left_out),
            *notes_on_columns(self.table, self.recipe, self.features),
            *notes_on_constants([name for name, scale in pairs if scale.constant]),
        )

    @property
    def known(self) -> np.ndarray:
        """X, with NaN for the gaps that are kept."""
        return self.X if self.gaps is None else np.where(self.gaps, np.nan, self.X)

    @property
    def is_mixed(self) -> bool:
        """Whether it takes more than Gaussians to describe the rows."""
        return self.gaps is not None or any(f.level is not None for f in self.features)

    def mixed(self) -> MixedRows:
        return mixed_rows(self.known, self.features, self.scales)

    @property
    def mixed_columns(self) -> list[str]:
        """The names of the columns of `mixed()`: its numbers, then its categories."""
        numbers = [self.features[j].column for j in number_places(self.features)]
        return [*numbers, *indicator_places(self.features)]

    @cached_property
    def log_jacobian(self) -> float:
        """What takes a log-likelihood of X to one of the numbers in their own units."""
        total = 0.0
        for j in number_places(self.features):
            values = self.X[:, j] if self.gaps is None else self.X[~self.gaps[:, j], j]
            scale, log = self.scales[j], self.features[j].log
            total -= len(values) * np.log(scale.spread)
            if log:
                total += log.log_slope(log.undo(values * scale.spread + scale.center)).sum()
        return float(total)

    def means(self, labels: np.ndarray, k: int) -> np.ndarray:
        """Of each cluster's known values, or where it has none of its stand-ins. −1 is no label."""
        means = np.zeros((k + 1, len(self.features)))
        for j, values in enumerate(self.X.T):
            # A stand-in counts for next to nothing, and so only where there is nothing else.
            weights = np.ones(len(values)) if self.gaps is None else 1e-30 + ~self.gaps[:, j]
            sums, counts = (np.bincount(labels + 1, w, k + 1) for w in (weights * values, weights))
            np.divide(sums, counts, out=means[:, j], where=counts > 0)
        return means[1:]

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
        frame = self.table.frame
        return np.column_stack([f.capped(f.read(frame)[self.rows]) for f in self.features])

    def scale_fold(self, train: np.ndarray, test: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Fill and scale two parts of `unscaled()`, learning how from the first alone."""
        scaled_train, scaled_test = np.empty(train.shape), np.empty(test.shape)
        for j, feature in enumerate(self.features):
            scale = Scale.fit(train[:, j], self.recipe.scaling, feature.spread)
            scaled_train[:, j], scaled_test[:, j] = map(scale.apply, (train[:, j], test[:, j]))
        return scaled_train, scaled_test

    def subset(self, positions: np.ndarray | slice) -> "Prepared":
        """Only these rows of X, on the same scales."""
        gaps = None if self.gaps is None else self.gaps[positions]
        return replace(self, X=self.X[positions], gaps=gaps, rows=self.rows[positions])

    def in_table_order(self, values: np.ndarray, blank: float) -> np.ndarray:
        """A value for each row of X, spread over the table's rows. Those left out get `blank`."""
        spread = np.full((len(self.table.frame), *values.shape[1:]), blank)
        spread[self.rows] = values
        return spread


def prepare(source: Table, recipe: Recipe) -> Prepared:
    frame = shaped(source, recipe.steps).frame
    if not recipe.columns:
        raise TableError("No columns are chosen. Choose at least one to cluster by.")
    if len(recipe.columns) > MAX_CHOSEN:
        raise TableError(f"Up to {MAX_CHOSEN:,} columns can be clustered by. Switch some off.")
    if absent := [name for name in recipe.columns if name not in frame]:
        raise TableError(f"This table has no column called {all_quoted(absent)}.")
    kept = _kept_rows(frame, recipe) if recipe.steps.filters else slice(None)
    features = tuple(f for name in recipe.columns for f in features_of(frame[name][kept], recipe))
    return prepare_with(source, recipe, features)


def prepare_with(
    source: Table, recipe: Recipe, features: tuple[Feature, ...], scales: tuple[Scale, ...] = ()
) -> Prepared:
    """The scales are learnt here, unless they are given."""
    table = shaped(source, recipe.steps)
    rows, left_out = _choose_rows(table.frame, features, recipe)
    scales, X, gaps = _scaled(table.frame, rows, features, recipe, scales)
    return Prepared(table, recipe, features, scales, X, gaps, rows, left_out, source)


def _kept_rows(frame: pd.DataFrame, recipe: Recipe) -> np.ndarray:
    """Grouping has applied the filters already."""
    kept = np.ones(len(frame), bool) if recipe.steps.grouping else recipe.steps.kept_rows(frame)
    if not kept.any():
        raise TableError("No row passes the filters. Widen them under “Keep some rows”.")
    return kept


def _scaled(
    frame: pd.DataFrame,
    rows: np.ndarray,
    features: tuple[Feature, ...],
    recipe: Recipe,
    fitted: tuple[Scale, ...],
) -> tuple[tuple[Scale, ...], np.ndarray, np.ndarray | None]:
    """The scales, X and its gaps."""
    X, gaps, scales = _empty_matrix(len(rows), len(features)), None, list(fitted)
    for j, feature in enumerate(features):  # a column at a time, so X is the only large array
        values = feature.read(frame)[rows]
        if not fitted:
            tame = values[~feature.are_wild(values)] if feature.fences else values
            scales.append(Scale.fit(tame, recipe.scaling, feature.spread))
        X[:, j] = _checked(scales[j].apply(feature.capped(values)), feature)
        if recipe.missing == "keep" and np.isnan(values).any():
            gaps = np.zeros(X.shape, bool) if gaps is None else gaps
            gaps[:, j] = np.isnan(values)
    if not fitted and (unit := working_unit(X)) != 1:  # One unit for all keeps their ratios.
        X /= unit
        scales = [replace(scale, spread=scale.spread * unit) for scale in scales]
    return tuple(scales), X, gaps


def _choose_rows(
    frame: pd.DataFrame, features: tuple[Feature, ...], recipe: Recipe
) -> tuple[np.ndarray, pd.Series]:
    """The rows to cluster, and for every other row the first reason found to leave it out."""
    gaps = {name: blank_cells(frame[name], recipe.codes_in(name)) for name in recipe.columns}
    faults = {"values that a filter rejects": ~_kept_rows(frame, recipe)}
    if len(gaps) > 1:
        faults["no value in any chosen column"] = np.all(list(gaps.values()), axis=0)
    if len(gaps) == 1 or recipe.missing == "drop":
        faults |= {f"no value in “{name}”": gap for name, gap in gaps.items()}
    for feature in features:
        if feature.column in recipe.trim:
            faults[f"a wild value in “{feature.column}”"] = feature.are_wild(feature.read(frame))

    reasons = np.zeros(len(frame), dtype=np.int16)
    for number, at_fault in enumerate(faults.values(), start=1):
        reasons[at_fault & (reasons == 0)] = number
    if reasons.all():
        emptiest = max(gaps, key=lambda name: gaps[name].sum())
        raise TableError(
            f"No row has a usable value in every chosen column. Switch off “{emptiest}”, "
            "which has the most gaps, or keep the rows that have gaps."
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
