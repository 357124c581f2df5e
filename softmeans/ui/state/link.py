"""A scene as the query of an address, and back."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, get_args

import msgspec
import numpy as np

from softmeans.tables import Recipe, Table
from softmeans.tables.recipe import Missing, Scaling
from softmeans.tables.shaping import shaped
from softmeans.ui.state.scene import MOST_K, SETTINGS, Scene, is_allowed

# The columns are given by position, from 1.
COLUMN_LISTS = {"use": "columns", "log": "log", "trim": "trim", "cap": "cap", "coded": "categories"}
STRUCTURED = ("codes", "cycles", "identifiers", "ignored", "described", "steps")  # as JSON
RECIPE_CHOICES = {"scaling": get_args(Scaling), "missing": get_args(Missing)}
FARTHEST_CENTRE = 1e9

DefaultOf = Callable[[Scene], tuple[Table, Recipe]]  # a scene's table and its default recipe


def to_query(scene: Scene, default_of: DefaultOf) -> dict[str, str]:
    """Only what differs from the defaults."""
    implied = Scene().changed(data=scene.data, clusters=scene.clusters)
    defaults = replace(Scene(), k=implied.k, start=implied.start)
    query = {
        name: str(value).lower() if isinstance(value, bool) else str(value)
        for name in SETTINGS
        if (value := getattr(scene, name)) != getattr(defaults, name)
    }
    if scene.private:
        return query
    if scene.placed:
        query["placed"] = "_".join(",".join(f"{x:.8g}" for x in row) for row in scene.placed)
    if scene.recipe:
        table, default = default_of(scene)
        more = {
            name: value
            for name in STRUCTURED
            if (value := getattr(scene.recipe, name)) != getattr(default, name)
        }
        if more:
            query["recipe"] = msgspec.json.encode(more).decode()
        table = shaped(table, scene.recipe.steps)
        for name, attribute in (COLUMN_LISTS | {name: name for name in RECIPE_CHOICES}).items():
            value = getattr(scene.recipe, attribute)
            if value == getattr(default, attribute):
                continue
            if name in COLUMN_LISTS:
                value = ",".join(
                    str(list(table.frame).index(column) + 1)
                    for column in value
                    if column in table.frame
                )
            query[name] = value
    return query


def from_query(query: Mapping[str, str], default_of: DefaultOf) -> tuple[Scene, list[str]]:
    """The scene, and a note on each thing that could not be restored."""
    damaged = []

    def read(readers: Mapping[str, Callable[[str, str], Any]]) -> dict[str, Any]:
        values = {}
        for name in readers.keys() & query.keys():
            try:
                values[name] = readers[name](name, query[name])
            except (ValueError, LookupError):
                damaged.append(name)
        return values

    settings, notes = read(dict.fromkeys(SETTINGS, _setting)), []
    if Scene(**settings).private:
        del settings["data"]
        notes.append(
            "Your own data is never kept in a link, so this shows generated data. "
            "Bring it, or a saved analysis, to the Data page."
        )
    scene = Scene().changed(**settings)

    table, default = default_of(scene)
    if more := read({"recipe": lambda _, text: _structured(text, table, default)}):
        default = more["recipe"]
        scene, table = replace(scene, recipe=default), shaped(table, default.steps)
    columns = {str(place): name for place, name in enumerate(table.frame.columns, start=1)}
    lists = read(dict.fromkeys(COLUMN_LISTS, lambda name, text: _columns(name, text, columns)))
    choices = read(dict.fromkeys(RECIPE_CHOICES, _recipe_choice))
    if lists or choices:
        changes = {COLUMN_LISTS[name]: value for name, value in lists.items()} | choices
        scene = replace(scene, recipe=replace(default, **changes))
    if placed := read({"placed": _centres}).get("placed"):
        scene = replace(scene, placed=placed, k=len(placed))
    if damaged:
        names = ", ".join(sorted(damaged))
        notes.append(
            f"Part of this link is damaged or out of range, so defaults stand in: {names}."
        )
    return scene, notes


def _setting(name: str, text: str) -> object:
    kind = type(getattr(Scene(), name))
    value = {"true": True, "false": False}[text] if kind is bool else kind(text)
    if not is_allowed(name, value):
        raise ValueError(text)
    return value


def _columns(name: str, text: str, columns: Mapping[str, str]) -> tuple[str, ...]:
    places = text.split(",") if text or name == "use" else []
    return tuple(dict.fromkeys(columns[place] for place in places))


def _structured(text: str, table: Table, default: Recipe) -> Recipe:
    given = msgspec.json.decode(text, type=dict)
    recipe = msgspec.convert(msgspec.to_builtins(default) | given, Recipe)
    shaped(table, recipe.steps)
    return recipe


def _recipe_choice(name: str, text: str) -> str:
    if text not in RECIPE_CHOICES[name]:
        raise ValueError(text)
    return text


def _centres(_name: str, text: str) -> tuple[tuple[float, ...], ...]:
    centres = np.array([row.split(",") for row in text.split("_")], dtype=float)
    if len(centres) > MOST_K or not (np.abs(centres) < FARTHEST_CENTRE).all():
        raise ValueError(text)
    return tuple(map(tuple, centres.tolist()))
