"""All that the server holds for one visitor. It lives in memory and ends with their tab."""

from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np
import pyarrow as pa
import streamlit as st

from softmeans.tables import Dialect, Recipe, Table, TableError
from softmeans.ui.scene import Scene


@dataclass(frozen=True, eq=False)
class Upload:
    """A file, kept so that it can be read again differently."""

    name: str
    stored: bytes
    unpacked_size: int | None = None  # set once `stored` is compressed
    dialect: Dialect = field(default_factory=Dialect)  # the user's overrides

    @property
    def data(self) -> bytes:
        if self.unpacked_size is None:
            return self.stored
        return pa.decompress(self.stored, self.unpacked_size, "zstd", asbytes=True)

    def packed(self) -> Self:
        """The same file in about half the memory."""
        if self.unpacked_size is not None:
            return self
        stored = pa.compress(self.stored, "zstd", asbytes=True)
        return replace(self, stored=stored, unpacked_size=len(self.stored))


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
