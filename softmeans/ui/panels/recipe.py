"""The Data page's middle: which columns count, and how they are prepared."""

from dataclasses import replace
from typing import Any

import pandas as pd
import streamlit as st

from softmeans.tables import Advice, Prepared, Recipe, Table, advise, remedies
from softmeans.tables.cells import column_kind
from softmeans.tables.wording import listed
from softmeans.ui.state.session import change
from softmeans.ui.widgets.binding import Options, tie
from softmeans.ui.widgets.text import plain
from softmeans.ui.work.memory import remembered

SCALINGS = {"standard": "Standard", "robust": "Robust", "none": "None"}
MISSING = {"keep": "Keep the gap", "drop": "Drop the row", "median": "Use the median"}
PREVIEW_ROWS = 200


def recipe_controls(table: Table, recipe: Recipe) -> None:
    def edits(name: str, options: Options) -> dict[str, Any]:
        def apply(new: Any) -> None:
            if isinstance(new, list):
                new = tuple(column for column in table.frame if column in new)
            change(recipe=replace(recipe, **{name: new}))

        value = getattr(recipe, name)
        shown = list(value) if isinstance(value, tuple) else value
        return tie(f"recipe.{name}", shown, apply, options)

    st.multiselect("Columns to cluster by", wrap=True, **edits("columns", table.frame.columns))
    unused = [
        f"{name} ({why})" for name, why in table.excluded.items() if name not in recipe.columns
    ]
    if unused:
        st.caption(plain(f"Not clustered by: {listed(unused)}."))
    st.segmented_control(
        "Scaling",
        required=True,
        width="stretch",
        help="Standard gives each column the same say, whatever its units. Robust does so by "
        "the middle half of the values, ignoring extremes. None keeps the units.",
        **edits("scaling", SCALINGS),
    )
    numbers = [name for name in table.frame if column_kind(table.frame[name]) == "number"]
    st.multiselect(
        "Take the logarithm of",
        placeholder="No column",
        wrap=True,
        help="For amounts with a long tail, such as incomes, where ratios matter more than gaps.",
        **edits("log", [*numbers, *recipe.log]),
    )
    st.multiselect(
        "Read as categories",
        placeholder="No numbers",
        wrap=True,
        help="For numbers that are only codes, such as 1 for north. Text always is.",
        **edits("categories", [*numbers, *recipe.categories]),
    )
    if recipe.codes or _has_gaps(table):
        st.segmented_control(
            "Where a value is missing",
            required=True,
            width="stretch",
            **edits("missing", MISSING),
        )


def preparation_notes(prepared: Prepared) -> None:
    """What was done to the rows, with a way to take each remedy back."""
    if prepared.notes:
        st.caption(plain(" ".join(prepared.notes)))
    with st.container(horizontal=True):
        for remedy in remedies(prepared.recipe):
            _remedy_button(remedy, icon=":material/undo:", help=plain(remedy.text))


def advice_cards(prepared: Prepared) -> None:
    for advice in _advice(prepared):
        with st.container(border=True):
            st.markdown(f":orange[:material/lightbulb:] {plain(advice.text)}")
            _remedy_button(advice)


def columns_table(prepared: Prepared) -> None:
    table, shares = prepared.table, prepared.shares
    names = list(table.frame.columns)
    reasons = ["" if n in shares else table.excluded.get(n, "switched off") for n in names]
    about = "How much this column counts, on average, in the distance between two rows."
    st.dataframe(
        pd.DataFrame({"Column": names, "share": map(shares.get, names), "Unused because": reasons}),
        column_config={
            "share": st.column_config.ProgressColumn(
                "Share of the distance", help=about, format="percent", min_value=0, max_value=1
            )
        },
        hide_index=True,
        placeholder="",
    )


def preview(table: Table) -> None:
    rows = table.frame.head(PREVIEW_ROWS)
    st.dataframe(rows.set_axis(pd.RangeIndex(1, len(rows) + 1)), placeholder="")
    if len(table.frame) > PREVIEW_ROWS:
        st.caption(f"The first {PREVIEW_ROWS} of {len(table.frame):,} rows, as they were read.")


def _remedy_button(advice: Advice, **look: Any) -> None:
    label, changes = plain(advice.action), {"recipe": advice.recipe}
    st.button(label, key=f"remedy/{advice.text}", on_click=change, kwargs=changes, **look)


@remembered(1)
def _advice(prepared: Prepared) -> tuple[Advice, ...]:
    return advise(prepared)


@remembered(1)
def _has_gaps(table: Table) -> bool:
    return any(table.frame[name].hasnans for name in table.frame)
