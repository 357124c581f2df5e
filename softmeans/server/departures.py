"""Frees a visitor's memory soon after their tab has closed.

Left alone, Streamlit drops an expired session only when it next stores one.
"""

import asyncio
import gc
import time
from dataclasses import dataclass, field

import streamlit as st

from softmeans.server import internals

SWEEPS = 6  # in one wait for a tab to come back
SWEEPS_TO_EMPTY = 3  # a session's downloads outlive it by two


@dataclass
class _Visitor:
    connection: object  # Streamlit's record of it
    seen: float = field(default_factory=time.monotonic)


_visitors: dict[str, _Visitor] = {}  # by session
_sweeps_owed = 0


def note_visitor() -> None:
    session, connection = (st.context.url and internals.this_session()) or ("", None)
    if connection:
        _visitors[session] = _Visitor(connection)


def release_soon() -> None:
    global _sweeps_owed
    _sweeps_owed = SWEEPS_TO_EMPTY


async def watch_for_departures() -> None:
    # Before Streamlit's own limit, after which it would no longer find the session to close it.
    patience = st.get_option("server.disconnectedSessionTTL") / 2
    while True:
        await asyncio.sleep(max(patience / SWEEPS, 0.1))
        _close_departed(patience)
        _return_memory()


def _close_departed(patience: float) -> None:
    for session, visitor in list(_visitors.items()):
        if not internals.has_left(session):
            visitor.seen = time.monotonic()
        elif time.monotonic() - visitor.seen > patience:
            del _visitors[session]
            internals.close_session(session, visitor.connection)
            release_soon()


def _return_memory() -> None:
    global _sweeps_owed
    if not _sweeps_owed:
        return
    import pyarrow as pa

    _sweeps_owed -= 1
    internals.drop_unused_downloads()
    gc.unfreeze()  # A visitor who came during start-up was frozen along with the libraries.
    gc.collect()  # Sessions sit in reference cycles.
    pa.system_memory_pool().release_unused()
