"""All that it takes to prepare other rows as the first table's were, with none of its rows."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from softmeans.tables.alignment import aligned
from softmeans.tables.features import Feature
from softmeans.tables.known_columns import KnownColumn, known_column
from softmeans.tables.mixed import indicator_places
from softmeans.tables.preparation import Prepared, prepare_with
from softmeans.tables.recipe import Recipe
from softmeans.tables.scaling import Scale
from softmeans.tables.second_file import read_like
from softmeans.tables.sources import FileSource, Source, file_of, table_from
from softmeans.tables.table import Dialect


@dataclass(frozen=True)
class FittedRecipe:
    dialect: Dialect
    columns: tuple[KnownColumn, ...]
    recipe: Recipe
    features: tuple[Feature, ...]
    scales: tuple[Scale, ...]

    @classmethod
    def of(cls, prepared: Prepared) -> Self:
        table, features = prepared.table, prepared.features
        columns = tuple(known_column(table, f) for f in _one_a_column(features).values())
        return cls(table.dialect, columns, prepared.recipe, features, prepared.scales)

    def prepare(self, source: Source, overrides: Dialect | None = None) -> Prepared:
        """With the same logs, limits, medians and scales. `overrides` say how to read a file."""
        overrides = overrides or Dialect()
        if isinstance(source, FileSource):
            table = read_like(self.dialect, file_of(source), self.recipe.columns, overrides)
        else:
            table = table_from(source, to_cluster=False)
        frame = aligned(table, self.columns, None if overrides.decimal else self.dialect.decimal)
        prepared = prepare_with(
            replace(table, frame=frame), self.recipe, self.features, self.scales
        )
        return self._with_new_levels_as_gaps(prepared)

    def new_values(self, prepared: Prepared) -> Iterator[tuple[KnownColumn, np.ndarray]]:
        """Each column, with the rows of X in which it has a value unlike the first table's."""
        features = _one_a_column(self.features)
        for column in self.columns:
            yield column, column.are_new(prepared.table.frame, features[column.name])[prepared.rows]

    def _with_new_levels_as_gaps(self, prepared: Prepared) -> Prepared:
        """Or a third answer would count as one of the two that were known."""
        places, gaps = indicator_places(self.features), prepared.gaps
        for column, new in self.new_values(prepared):
            if column.name in places and new.any():
                gaps = np.zeros(prepared.X.shape, bool) if gaps is None else gaps
                gaps[np.flatnonzero(new)[:, None], places[column.name]] = True
        return replace(prepared, gaps=gaps)


def _one_a_column(features: tuple[Feature, ...]) -> dict[str, Feature]:
    return {feature.column: feature for feature in features}
