"""The one data set that all pages share: its table, and the features prepared from it."""

import numpy as np
import pandas as pd

from softmeans.results import Analysis
from softmeans.tables import (
    EXAMPLES,
    Prepared,
    Recipe,
    Table,
    TableError,
    default_recipe,
    generate,
    load_example,
    prepare,
    table_from_frame,
)
from softmeans.tables.shaping import shaped
from softmeans.tables.sources import DRAWN
from softmeans.ui.state.scene import DRAWING, UPLOAD, Scene
from softmeans.ui.state.visit import visit
from softmeans.ui.work.memory import forget_all_but, remembered
from softmeans.ui.work.progress import busy


def table_and_default(scene: Scene) -> tuple[Table, Recipe]:
    state = visit()
    if scene.data == UPLOAD and state.table:
        return state.table, _default(state.table, scaled=True)
    if scene.data in EXAMPLES:
        table = load_example(scene.data)
        return table, _default(table, scaled=True)
    if scene.data == DRAWING:
        table = _drawn(state.drawings[-1].tobytes())
    else:
        table = _generated(
            scene.data, scene.rows, scene.clusters, scene.spread, scene.columns, scene.data_seed
        )
    # Made-up columns share one unit, and scaling them would distort the shape.
    return table, _default(table, scaled=False)


def table_and_recipe(scene: Scene) -> tuple[Table, Recipe]:
    table, default = table_and_default(scene)
    return table, scene.recipe if scene.recipe and _suits(scene.recipe, table) else default


def _suits(recipe: Recipe, table: Table) -> bool:
    try:
        return set(recipe.columns) <= set(shaped(table, recipe.steps).frame)
    except TableError:
        return False


def prepared_from(table: Table, recipe: Recipe) -> Prepared:
    saved = visit().saved
    if isinstance(saved, Analysis) and (saved.prepared.source, saved.prepared.recipe) == (
        table,
        recipe,
    ):
        return saved.prepared
    return _prepared(table, recipe)


@remembered(1)
def _prepared(table: Table, recipe: Recipe) -> Prepared:
    forget_all_but(__name__)  # fits of other data would keep that data in memory
    with busy("Preparing the columns…"):
        return prepare(table, recipe)


@remembered(1)
def _generated(
    shape: str, rows: int, clusters: int, spread: float, columns: int, seed: int
) -> Table:
    return generate(shape, rows, clusters, spread, columns, seed)


@remembered(1)
def _drawn(points: bytes) -> Table:
    """The points come as bytes, since an array cannot be a key."""
    frame = pd.DataFrame(np.frombuffer(points).reshape(-1, 2), columns=["x", "y"])
    return table_from_frame(frame, DRAWN)


@remembered(1)
def _default(table: Table, scaled: bool) -> Recipe:
    return default_recipe(table) if scaled else Recipe(tuple(table.features), scaling="none")
