"""The choices that hold for the whole table, and the rows as the file had them."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from softmeans.tables import Recipe, Table
from softmeans.ui.state.session import change
from softmeans.ui.widgets.binding import Options, tie
from softmeans.ui.work.memory import remembered

SCALINGS = {"standard": "Standard", "robust": "Robust", "none": "None"}
MISSING = {"keep": "Keep the gap", "drop": "Drop the row", "median": "Use the median"}
PREVIEW_ROWS = 200
PREVIEW_COLUMNS = 200


def recipe_controls(table: Table, recipe: Recipe) -> None:
    def edits(name: str, options: Options) -> dict[str, Any]:
        def apply(new: Any) -> None:
            change(recipe=replace(recipe, **{name: new}))

        return tie(f"recipe.{name}", getattr(recipe, name), apply, options)

    st.segmented_control(
        "Scaling",
        required=True,
        help="Standard gives each column the same say, whatever its units. Robust does so by "
        "the middle half of the values, ignoring extremes. None keeps the units.",
        **edits("scaling", SCALINGS),
    )
    if recipe.codes or _has_gaps(table):
        st.selectbox("Where a value is missing", width=170, **edits("missing", MISSING))


def preview(table: Table) -> None:
    rows = table.original.iloc[:PREVIEW_ROWS, :PREVIEW_COLUMNS]
    mixed = [name for name, dtype in rows.dtypes.items() if dtype == np.dtype(object)]
    rows = rows.astype(dict.fromkeys(mixed, "str"))
    st.dataframe(rows.set_axis(pd.RangeIndex(1, len(rows) + 1)), placeholder="")
    if rows.shape != (whole := table.frame.shape):
        st.caption(
            "The first {:,} rows and {:,} columns, of {:,} and {:,}.".format(*rows.shape, *whole)
        )


@remembered(1)
def _has_gaps(table: Table) -> bool:
    return bool(table.frame.count().min() < len(table.frame))
