"""Frees a visitor's memory soon after their tab has closed.

Left alone, Streamlit drops an expired session only when it next stores one.
"""

import asyncio
import gc
import time
from dataclasses import dataclass, field

import streamlit as st
from streamlit import runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx

SWEEPS = 6  # in one wait for a tab to come back
SWEEPS_TO_EMPTY = 3  # a session's downloads outlive it by two


@dataclass
class _Visitor:
    connection: object  # Streamlit's record of it
    seen: float = field(default_factory=time.monotonic)


_visitors: dict[str, _Visitor] = {}  # by session
_sweeps_owed = 0


def note_visitor() -> None:
    if (run := get_script_run_ctx()) and st.context.url:
        sessions = runtime.get_instance()._session_mgr
        if connection := sessions.get_active_session_info(run.session_id):
            _visitors[run.session_id] = _Visitor(connection)


def release_soon() -> None:
    global _sweeps_owed
    _sweeps_owed = SWEEPS_TO_EMPTY


async def watch_for_departures() -> None:
    # Before Streamlit's own limit, after which it would no longer find the session to close it.
    patience = st.get_option("server.disconnectedSessionTTL") / 2
    while True:
        await asyncio.sleep(max(patience / SWEEPS, 0.1))
        _close_departed(runtime.get_instance(), patience)
        _return_memory(runtime.get_instance())


def _close_departed(server: runtime.Runtime, patience: float) -> None:
    for session, visitor in list(_visitors.items()):
        if server.is_active_session(session):
            visitor.seen = time.monotonic()
        elif time.monotonic() - visitor.seen > patience:
            del _visitors[session]
            server.close_session(session)
            # Streamlit's loop holds on to the last connection that it served.
            vars(visitor.connection).clear()
            release_soon()


def _return_memory(server: runtime.Runtime) -> None:
    global _sweeps_owed
    if not _sweeps_owed:
        return
    import pyarrow as pa

    _sweeps_owed -= 1
    server.media_file_mgr.remove_orphaned_files()
    gc.unfreeze()  # A visitor who came during start-up was frozen along with the libraries.
    gc.collect()  # Sessions sit in reference cycles.
    pa.system_memory_pool().release_unused()
