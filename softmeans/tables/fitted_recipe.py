"""All that it takes to prepare other rows as the first table's were, with none of its rows."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from softmeans.tables.alignment import aligned
from softmeans.tables.features import Feature
from softmeans.tables.known_columns import KnownColumn, known_column, known_notation
from softmeans.tables.mixed import indicator_places
from softmeans.tables.preparation import Prepared, prepare_with
from softmeans.tables.recipe import Recipe
from softmeans.tables.retyping import retyped
from softmeans.tables.scaling import Scale
from softmeans.tables.second_file import read_like
from softmeans.tables.shaping import shaped
from softmeans.tables.sources import FileSource, Source, file_of, table_from
from softmeans.tables.steps import Steps
from softmeans.tables.table import Dialect


@dataclass(frozen=True)
class FittedRecipe:
    dialect: Dialect
    columns: tuple[KnownColumn, ...]
    recipe: Recipe
    features: tuple[Feature, ...]
    scales: tuple[Scale, ...]
    inputs: tuple[KnownColumn, ...] = ()  # that the recipe's steps read

    @classmethod
    def of(cls, prepared: Prepared) -> Self:
        table, features, steps = prepared.table, prepared.features, prepared.recipe.steps
        columns = tuple(known_column(table, f) for f in _one_a_column(features).values())
        typed = retyped(prepared.source, steps.retypes)
        inputs = tuple(known_notation(typed, name) for name in steps.inputs)
        return cls(table.dialect, columns, prepared.recipe, features, prepared.scales, inputs)

    def prepare(self, source: Source, overrides: Dialect | None = None) -> Prepared:
        """With the same steps, logs, limits and scales. `overrides` say how to read a file."""
        overrides, steps = overrides or Dialect(), self.recipe.steps
        needed = self.inputs if steps.grouping else (*self.inputs, *self.columns)
        if isinstance(source, FileSource):
            table = read_like(self.dialect, file_of(source), [c.name for c in needed], overrides)
        else:
            table = table_from(source, to_cluster=False)
        table = aligned(table, needed, None if overrides.decimal else self.dialect.decimal)
        if steps.grouping:
            table = shaped(table, replace(steps, retypes=()))
            table = aligned(table, self.columns, None)
        done = Steps(filters=() if steps.grouping else steps.filters)
        prepared = prepare_with(table, replace(self.recipe, steps=done), self.features, self.scales)
        return self._with_new_levels_as_gaps(prepared)

    def new_values(
        self, prepared: Prepared, columns: Iterable[KnownColumn]
    ) -> Iterator[tuple[KnownColumn, np.ndarray]]:
        """Each column, with the rows of X in which it has a value unlike the first table's."""
        features = _one_a_column(self.features)
        for column in columns:
            yield column, column.are_new(prepared.table.frame, features[column.name])[prepared.rows]

    def _with_new_levels_as_gaps(self, prepared: Prepared) -> Prepared:
        """Or a third answer would count as one of the two that were known."""
        places, gaps = indicator_places(self.features), prepared.gaps
        categories = [column for column in self.columns if column.name in places]
        for column, new in self.new_values(prepared, categories):
            if new.any():
                gaps = np.zeros(prepared.X.shape, bool) if gaps is None else gaps
                gaps[np.flatnonzero(new)[:, None], places[column.name]] = True
        return replace(prepared, gaps=gaps)


def _one_a_column(features: tuple[Feature, ...]) -> dict[str, Feature]:
    return {feature.column: feature for feature in features}
