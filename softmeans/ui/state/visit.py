"""All that the server holds for one visitor. It lives in memory and ends with their tab."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
import streamlit as st

from softmeans.tables import Recipe, Table, TableError
from softmeans.ui.state.choices import Choices
from softmeans.ui.state.scene import Scene
from softmeans.ui.state.upload import Upload


class Opening(NamedTuple):
    """The frame on which a film was first shown, if it was paused there."""

    identity: str
    frame: int | None


@dataclass(eq=False)
class Visit:
    scene: Scene = field(default_factory=Scene)
    page: str | None = None
    notes: list[str] = field(default_factory=list)  # shown until the next change

    files_taken: int = 0
    upload: Upload | None = None  # the latest file, even if it was refused
    outcome: Table | TableError | None = None  # of reading it; None until it is read
    table: Table | None = None  # the latest file that could be read
    drawings: list[np.ndarray] = field(default_factory=lambda: [np.empty((0, 2))])  # oldest first

    recipes: dict[str, Recipe | None] = field(default_factory=dict)  # of data sets not showing
    undo: list[Scene] = field(default_factory=list)  # before each change of centres by hand
    choices: Choices = field(default_factory=Choices)
    openings: dict[str, Opening] = field(default_factory=dict)  # by player
    twin_shown: Hashable = None  # the settings of the latest noise twin to be ready
    memory: dict[str, dict[Any, Any]] = field(default_factory=dict)  # see work/memory.py


def visit() -> Visit:
    if "visit" not in st.session_state:
        st.session_state.visit = Visit()
    return st.session_state.visit
