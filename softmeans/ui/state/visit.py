"""All that the server holds for one visitor. It lives in memory and ends with their tab."""

from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from secrets import token_bytes
from typing import Any, NamedTuple

import numpy as np
import streamlit as st

from softmeans.results.given_names import GivenName
from softmeans.results.methods.interface import Centers
from softmeans.results.saving import Saved
from softmeans.server.transfers import Transfers
from softmeans.tables import Table, TableError
from softmeans.ui.state.choices import Choices
from softmeans.ui.state.scene import Scene
from softmeans.ui.state.upload import Upload


class Opening(NamedTuple):
    """The frame on which a film was first shown, if it was paused there."""

    identity: str
    frame: int | None


class Placing(NamedTuple):
    """Centres as a series of gestures on one film has left them. A removed one is None."""

    film: str
    centers: list[np.ndarray | None]
    placed: Centers


class Selection(NamedTuple):
    view: int  # the hash of the view that it was made in
    rows: np.ndarray  # of X


class Refusal(NamedTuple):
    upload: Upload
    error: TableError


@dataclass(eq=False)
class Visit:
    scene: Scene = field(default_factory=Scene)
    page: str | None = None
    notes: list[str] = field(default_factory=list)  # shown until the next change

    files_taken: int = 0
    waiting: Upload | None = None  # to be read
    refusal: Refusal | None = None  # until it is dismissed
    upload: Upload | None = None  # the latest file that gave a table
    upload_is_saved: bool = False
    table: Table | None = None
    saved_file: Upload | None = None  # also the `upload`, if it has its rows
    saved: Saved | None = None
    second_file: Upload | None = None
    photo: Upload | None = None  # as a small PNG
    drawings: list[np.ndarray] = field(default_factory=lambda: [np.empty((0, 2))])  # oldest first

    scenes: dict[str, Scene] = field(default_factory=dict)  # of data sets not showing
    names: dict[str, list[GivenName]] = field(default_factory=dict)  # by table
    edits: dict[str, list[tuple[int, ...]]] = field(default_factory=dict)  # see state/edits.py
    selection: Selection | None = None
    selections_cleared: int = 0
    undo: list[Scene] = field(default_factory=list)  # before each change of centres by hand
    placing: Placing | None = None
    choices: Choices = field(default_factory=Choices)
    openings: dict[str, Opening] = field(default_factory=dict)  # by player
    widget_versions: dict[str, tuple[int, bool]] = field(default_factory=dict)  # see binding.py
    editors_replaced: int = 0  # see panels/columns.py
    looked_at: Hashable = None  # the data and the page whose first fit is done
    twin_shown: Hashable = None  # the settings of the latest noise twin to be ready
    memory: dict[str, dict[Any, Any]] = field(default_factory=dict)  # see work/memory.py

    key: bytes = field(default_factory=token_bytes)  # to the files that the browser keeps
    transfers: Transfers = field(default_factory=Transfers)
    handed_back: dict[str, Any] | None = None  # by the browser, as the visit begins
    kept_by_browser: bool = True  # until it says that it cannot

    @property
    def table_file(self) -> Upload | None:
        """The upload, unless it is a saved analysis, which cannot be read in any other way."""
        return None if self.upload_is_saved else self.upload

    @property
    def has_own_work(self) -> bool:
        files = self.upload or self.saved or self.second_file or self.photo
        return bool(files or self.names or self.edits or len(self.drawings[-1]))


_held: ContextVar[Visit | None] = ContextVar("held", default=None)


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Streamlit stops an outdated run wherever it next reads the session, even halfway through a
    change. Within this, the visit is to hand and the session is not read.
    """
    token = _held.set(visit())
    try:
        yield
    finally:
        _held.reset(token)


def visit() -> Visit:
    if held := _held.get():
        return held
    if "visit" not in st.session_state:
        st.session_state.visit = Visit()
    return st.session_state.visit
