"""A recipe seen a column at a time, as the table of columns shows and edits it."""

import re
from collections.abc import Collection
from dataclasses import replace
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from softmeans.tables.cells import column_kind, numbers_in
from softmeans.tables.reading.exclusions import IDENTIFYING
from softmeans.tables.reading.ordered import likely_order
from softmeans.tables.recipe import Recipe
from softmeans.tables.retyping import written
from softmeans.tables.scaling import without_gaps
from softmeans.tables.shaping import shaped
from softmeans.tables.steps import Retype
from softmeans.tables.table import Table, TableError
from softmeans.tables.wording import all_quoted, quoted

KINDS = ("number", "ordered", "category", "date", "identifier", "circular")
ROLES = CLUSTER, DESCRIBE, IGNORE = ("cluster by", "describe with", "ignore")
WILD = PULL_IN, KEEP, LEAVE_OUT = ("pull in", "keep", "leave out")
USUAL_TURNS = (7, 12, 24, 31, 53, 60, 360, 366, 86_400)
YEAR = 365.25  # days, the turn of a date
MOST_STEPS = 50


class ColumnSettings(NamedTuple):
    kind: str
    role: str
    log: bool
    wild: str
    codes: str  # values that mean "missing"
    scale: str  # the order of an ordered column, or the turn of a circular one


def settings_of(table: Table, recipe: Recipe, name: str) -> ColumnSettings:
    """`table` has been through the recipe's steps."""
    kind, turn, order = (
        _kind_of(table, recipe, name),
        dict(recipe.cycles).get(name),
        table.details_of(name).order,
    )
    idle = kind == "identifier" or table.excluded.get(name, "").startswith(
        ("empty", "constant", "a survey")
    )
    role = IGNORE if name in recipe.ignored or (idle and name not in recipe.described) else DESCRIBE
    return ColumnSettings(
        kind,
        CLUSTER if name in recipe.columns else role,
        name in recipe.log,
        LEAVE_OUT if name in recipe.trim else PULL_IN if name in recipe.cap else KEEP,
        "; ".join(f"{code:.15g}" for code in recipe.codes_in(name)),
        f"{turn:g}" if turn else " < ".join(order or ()),
    )


def with_setting(
    source: Table, recipe: Recipe, names: list[str], setting: str, value: Any
) -> Recipe:
    """The recipe with one of the `ColumnSettings` changed, for each of these columns."""
    columns = shaped(source, recipe.steps).frame.columns

    def marked(**fields: bool) -> Recipe:
        lists: dict[str, Any] = {}
        for field, is_in in fields.items():
            chosen = (set.union if is_in else set.difference)(set(getattr(recipe, field)), names)
            lists[field] = tuple(column for column in columns if column in chosen)
        return replace(recipe, **lists)

    match setting:
        case "role":
            return marked(
                columns=value == CLUSTER, ignored=value == IGNORE, described=value == DESCRIBE
            )
        case "log":
            return marked(log=bool(value))
        case "wild":
            return marked(cap=value == PULL_IN, trim=value == LEAVE_OUT)
        case "codes":
            others = [pair for pair in recipe.codes if pair[0] not in names]
            return replace(recipe, codes=(*others, *product(names, _numbers(value))))
        case "kind":
            is_identifier = value == "identifier"
            cleared = ["columns"] * is_identifier + ["log"] * (value != "number")
            marks = {"categories": value == "category", "identifiers": is_identifier}
            recipe = marked(**marks, described=not is_identifier, **dict.fromkeys(cleared, False))
            return _with_kind(source, _without_kind(recipe, names), names, value)
    for name in names:
        recipe = _with_scale(source, recipe, name, value or "")
    return recipe


def _kind_of(table: Table, recipe: Recipe, name: str) -> str:
    kind, details = column_kind(table.frame[name]), table.details_of(name)
    chosen = name in recipe.described or name in recipe.columns
    if name in recipe.identifiers or (table.excluded.get(name) in IDENTIFYING and not chosen):
        return "identifier"
    if name in dict(recipe.cycles):
        return "circular"
    if kind == "text" or name in recipe.categories:
        return "category"
    return "ordered" if details.order else kind


def _without_kind(recipe: Recipe, names: Collection[str]) -> Recipe:
    retypes = tuple(one for one in recipe.steps.retypes if one.column not in names)
    cycles = tuple(pair for pair in recipe.cycles if pair[0] not in names)
    return replace(recipe, cycles=cycles, steps=replace(recipe.steps, retypes=retypes))


def _retyped(recipe: Recipe, *retypes: Retype) -> Recipe:
    return replace(recipe, steps=replace(recipe.steps, retypes=(*recipe.steps.retypes, *retypes)))


def _with_kind(source: Table, recipe: Recipe, names: list[str], kind: str) -> Recipe:
    before = shaped(source, recipe.steps)
    retypes = [retype for name in names if (retype := _retype_to(kind, before, name))]
    recipe = _retyped(recipe, *retypes)
    frame = shaped(source, recipe.steps).frame
    if empty := [one.column for one in retypes if frame[one.column].isna().all()]:
        raise TableError(f"No value of {all_quoted(empty)} can be read as a {kind}.")
    for name in names * (kind == "circular"):
        is_date = column_kind(before.frame[name]) == "date"
        turn = YEAR if is_date else _likely_turn(without_gaps(numbers_in(frame[name])))
        recipe = replace(recipe, cycles=(*recipe.cycles, (name, turn)))
    return recipe


def _retype_to(kind: str, table: Table, name: str) -> Retype | None:
    """None if the column's type already suits that kind."""
    cells, order = table.frame[name], table.details_of(name).order
    now = column_kind(cells)
    if kind == "ordered" and not order:
        if (words := written(table, name)).nunique() > MOST_STEPS:
            raise TableError(f"{quoted(name)} has too many different values to put in order.")
        by_value = tuple(words[cells.sort_values().index].dropna().unique())
        return Retype(name, "ordered", likely_order(words) if now == "text" else by_value)
    if kind == "category" and (order or now == "date"):
        return Retype(name, "text")
    if kind in ("number", "circular") and (now != "number" or (order and kind == "number")):
        return Retype(name, "number")
    return Retype(name, "date") if kind == "date" and now != "date" else None


def _likely_turn(values: np.ndarray) -> float:
    """The shortest usual one that the values fit in."""
    span = float(np.ptp(values)) if len(values) else 0.0
    fitting = (turn for turn in USUAL_TURNS if span < turn or (span == turn and turn in (24, 360)))
    return float(next(fitting, span + 1))


def _with_scale(source: Table, recipe: Recipe, name: str, text: str) -> Recipe:
    if name not in dict(recipe.cycles):
        order = tuple(word.strip() for word in text.split("<"))
        changed = _retyped(_without_kind(recipe, [name]), Retype(name, "ordered", order))
        if len(order) < 2 or shaped(source, changed.steps).frame[name].isna().all():
            raise TableError(f"Write the values of {quoted(name)} in order, as in “low < high”.")
        return changed
    if len(turns := _numbers(text)) != 1 or turns[0] <= 0:
        raise TableError("A turn is one number above 0, such as 24 for the hours of a day.")
    return replace(recipe, cycles=tuple((dict(recipe.cycles) | {name: turns[0]}).items()))


def _numbers(text: str | None) -> list[float]:
    words = re.split(r"[;\s]+|,\s", (text or "").replace("−", "-").strip())
    if not all(re.fullmatch(r"(?:[-+]?\d{1,15}(?:\.\d+)?)?", word) for word in words):
        raise TableError("Write plain numbers with semicolons between them, as in “-1; 99.9”.")
    return [float(word) for word in words if word]
