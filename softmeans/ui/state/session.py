"""Reading and changing the visitor's scene."""

from typing import Any

from softmeans.results import Analysis
from softmeans.ui.state.scene import Scene
from softmeans.ui.state.visit import visit


def scene() -> Scene:
    return visit().scene


def change(**changes: Any) -> None:
    state = visit()
    old = state.scene
    if changes.get("data", old.data) != old.data:
        state.recipes[old.data] = old.recipe
        changes.setdefault("recipe", state.recipes.get(changes["data"]))
    state.scene, state.notes = old.changed(**changes), []
    if not state.scene.placed:
        state.undo.clear()


def with_names(analysis: Analysis) -> Analysis:
    """Names belong to a partition of a table, whichever settings led to it."""
    return analysis.named(visit().choices.names.get(analysis.digest, ()))
