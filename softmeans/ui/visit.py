"""All that the server holds for one visitor. It lives in memory and ends with their tab."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import streamlit as st

from softmeans.tables import Dialect, Recipe, Table, TableError
from softmeans.ui.scene import Scene


class Packed(NamedTuple):
    compressed: bytes
    size: int


@dataclass(eq=False)
class Upload:
    """A file, kept so that it can be read again differently."""

    name: str
    stored: bytes | Packed
    dialect: Dialect = field(default_factory=Dialect)  # the user's overrides

    @property
    def data(self) -> bytes:
        stored = self.stored
        return stored if isinstance(stored, bytes) else pa.decompress(*stored, "zstd", asbytes=True)

    def pack(self) -> None:
        """Halves the memory. In place, since old widgets' callbacks may still refer to this."""
        if isinstance(stored := self.stored, bytes):
            self.stored = Packed(pa.compress(stored, "zstd", asbytes=True), len(stored))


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
    choices: dict[str, Any] = field(default_factory=dict)  # settings that must not go in a link
    memory: dict[str, dict[Any, Any]] = field(default_factory=dict)  # see memory.py


def visit() -> Visit:
    if "visit" not in st.session_state:
        st.session_state.visit = Visit()
    return st.session_state.visit
