"""What preparing a table did to its rows and columns, in sentences."""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd

from softmeans.tables.cells import blank_cells
from softmeans.tables.features import MAX_LEVELS, Feature
from softmeans.tables.recipe import MOST_COLUMNS, TOO_MANY, Recipe
from softmeans.tables.table import Table
from softmeans.tables.wording import all_quoted, counted, listed, written


def notes_on_rows(
    table: Table, recipe: Recipe, rows: np.ndarray, left_out: pd.Series
) -> Iterator[str]:
    frame = table.frame
    if lost := len(frame) - len(rows):
        counts = left_out.value_counts().drop("")
        reasons = listed([f"{count:,} with {reason}" for reason, count in counts.items() if count])
        yield f"Left out {lost:,} of {counted(len(frame), 'row')}: {reasons}."
    gaps = {
        name: int(blank_cells(frame[name], recipe.codes_in(name))[rows].sum())
        for name in recipe.columns
    }
    if total := sum(gaps.values()):
        places = listed([f"{count:,} in “{name}”" for name, count in gaps.items() if count])
        if recipe.missing == "median":
            yield f"Filled {counted(total, 'gap')} with the median of the column: {places}."
        else:
            yield (
                f"Kept {counted(total, 'gap')}: {places}. Mixtures use the values that a row has; "
                "k-means and pictures put the median in a gap's place."
            )


def notes_on_columns(table: Table, recipe: Recipe, features: Sequence[Feature]) -> Iterator[str]:
    frame = table.frame
    for code in dict.fromkeys(code for _, code in recipe.codes):
        if names := [name for name in recipe.columns if code in recipe.codes_in(name)]:
            count = sum(int((frame[name] == code).sum()) for name in names)
            cells = f"{counted(count, 'cell')} of {all_quoted(names)}"
            yield f"Read {written(code)} as missing in {cells}."
    if logged := [feature.column for feature in features if feature.log]:
        yield f"Took the logarithm of {all_quoted(logged)}."
    capped = [f for f in features if f.fences and f.column not in recipe.trim]
    if wild := {f.column: count for f in capped if (count := f.are_wild(f.read(frame)).sum())}:
        yield f"Pulled in {counted(sum(wild.values()), 'wild value')} of {all_quoted(wild)}."
    if (count := len(table.features)) > MOST_COLUMNS:
        yield f"Of {count:,} columns, the {MOST_COLUMNS:,} that vary most start switched on."
    for name in table.features[:MOST_COLUMNS]:
        if name not in recipe.columns:
            empty = blank_cells(frame[name], recipe.codes_in(name)).mean()
            if empty > TOO_MANY:
                yield f"“{name}” is switched off: it has no value in {empty:.0%} of the rows."
    for name in dict.fromkeys(f.column for f in features if f.level is not None):
        if (levels := frame[name].nunique()) > MAX_LEVELS:
            yield (
                f"“{name}” has {levels:,} different values. The {MAX_LEVELS} commonest are "
                "told apart, and the rest count as one."
            )


def notes_on_constants(names: Sequence[str]) -> Iterator[str]:
    if names:
        yield f"The rows do not differ in {all_quoted(names)}, so no distance comes of it."
