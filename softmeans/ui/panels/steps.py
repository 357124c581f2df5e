"""The two steps that change a table's rows: keeping some, and making one for each customer."""

from dataclasses import replace
from datetime import date
from functools import partial
from typing import Any

import streamlit as st

from softmeans.tables import Filter, Grouping, Recipe, Steps, Table, TableError, default_recipe
from softmeans.tables.cells import EPOCH, column_kind, date_of
from softmeans.tables.grouping import default_grouping, possible_summaries, repeating_identifiers
from softmeans.tables.retyping import retyped
from softmeans.tables.shaping import shaped
from softmeans.tables.wording import quoted
from softmeans.ui.state.session import change
from softmeans.ui.widgets.binding import popover, tie
from softmeans.ui.widgets.text import plain
from softmeans.ui.work.memory import remembered

MOST_OPTIONS = 1000
UNGROUPED = "*"


def grouping_offer(source: Table, recipe: Recipe) -> None:
    if recipe.steps.grouping or not (keys := _repeating(source)):
        return
    with st.container(border=True, horizontal=True, vertical_alignment="center"):
        st.markdown(plain(f"Each {quoted(keys[0])} has several rows."), width="stretch")
        group = partial(_group_by, source, recipe, keys[0])
        st.button(plain(f"Make one row for each {keys[0]}"), type="primary", on_click=group)


def step_controls(source: Table, recipe: Recipe) -> None:
    steps, typed = recipe.steps, _typed(source, recipe.steps.retypes)
    names = list(typed.frame.columns[:MOST_OPTIONS])
    filtered = f" ({len(steps.filters)})" if steps.filters else ""
    with popover(f"Keep some rows{filtered}", icon=":material/filter_alt:", key="filters"):
        _filters(source, typed, recipe, names)
    with popover(
        "Grouped" if steps.grouping else "Group rows", icon=":material/group_work:", key="grouping"
    ):
        keys = {UNGROUPED: "Row of the file"} | {name: name for name in names}
        key = steps.grouping.key if steps.grouping else UNGROUPED
        st.selectbox(
            "One row for each", **tie("key", key, partial(_group_by, source, recipe), keys)
        )
        if steps.grouping:
            possible = {
                s.name: s for s in (*possible_summaries(typed, key), *steps.grouping.summaries)
            }

            def sum_up(chosen: list[str]) -> None:
                grouping = Grouping(key, tuple(possible[name] for name in chosen))
                _take(source, recipe, replace(steps, grouping=grouping))

            chosen = [summary.name for summary in steps.grouping.summaries]
            st.multiselect("With", wrap=True, **tie("summaries", chosen, sum_up, sorted(possible)))


def _filters(source: Table, typed: Table, recipe: Recipe, names: list[str]) -> None:
    filters = {one.column: one for one in recipe.steps.filters}

    def keep(new: dict[str, Filter]) -> None:
        _take(source, recipe, replace(recipe.steps, filters=tuple(new.values())))

    def choose(columns: list[str]) -> None:
        keep({name: filters.get(name, Filter(name)) for name in columns})

    def edit(name: str, field: str, value: Any) -> None:
        if isinstance(value, date):
            value = float((value - EPOCH.date()).days)
        changes: dict[str, Any] = {field: tuple(value) if isinstance(value, list) else value}
        keep(filters | {name: replace(filters[name], **changes)})

    options = dict.fromkeys([*names, *filters])
    st.multiselect(
        "By the values of", wrap=True, **tie("filtered", list(filters), choose, list(options))
    )
    for name, one in filters.items():
        kind = column_kind(typed.frame[name])
        if kind == "text":
            words = sorted({*typed.frame[name].value_counts().index[:MOST_OPTIONS], *one.words})
            edits = tie(f"filter/{name}", list(one.words), partial(edit, name, "words"), words)
            st.multiselect(plain(name), placeholder="Any value", wrap=True, **edits)
            continue
        for place, (field, word) in zip(
            st.columns(2), {"low": "from", "high": "to"}.items(), strict=True
        ):
            limit, label = getattr(one, field), plain(f"{name}, {word}")
            shown = date_of(limit).date() if kind == "date" and limit is not None else limit
            edits = tie(f"filter/{name}/{field}", shown, partial(edit, name, field))
            if kind == "date":
                place.date_input(label, None, date(1800, 1, 1), date(2200, 1, 1), **edits)
            else:
                place.number_input(label, value=None, format="%g", **edits)


def _group_by(source: Table, recipe: Recipe, key: str) -> None:
    typed = _typed(source, recipe.steps.retypes)
    grouping = None if key == UNGROUPED else default_grouping(typed, key)
    _take(source, recipe, replace(recipe.steps, grouping=grouping))


def _take(source: Table, recipe: Recipe, steps: Steps) -> None:
    """Other summaries are other columns, which start with their own defaults."""
    try:
        shaped(source, steps)
    except TableError as error:
        st.toast(plain(str(error)))
        return
    if steps.grouping == recipe.steps.grouping:
        change(recipe=replace(recipe, steps=steps))
    else:
        change(recipe=replace(default_recipe(source, steps), scaling=recipe.scaling))


_typed = remembered(1)(retyped)
_repeating = remembered(1)(repeating_identifiers)
