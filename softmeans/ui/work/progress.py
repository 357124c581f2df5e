"""Shows long work, and lets Streamlit abandon it."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

import pyarrow as pa

from algorithms import Progress
from softmeans.server.scheduling import yield_to_urgent
from softmeans.server.startup import COMPILER
from softmeans.ui.state.place import Place

PATIENCE = 0.4  # seconds before work is worth showing
REFRESH = 0.1

status: ContextVar[Place] = ContextVar("status")  # the page's place for a progress bar


@contextmanager
def busy(label: str) -> Iterator[Progress]:
    """Yields a callback. Once a setting has changed, drawing the bar raises and so stops work."""
    if (place := status.get(None)) is None:
        # A callback has none, and making one would shift the page and so remount all of it.
        yield lambda _: yield_to_urgent()
        return
    if COMPILER.is_alive():
        label = "Compiling for this computer, once…"
    began = time.monotonic()
    due = began + PATIENCE

    def report(fraction: float) -> None:
        nonlocal due
        yield_to_urgent()
        if time.monotonic() >= due:
            place.progress(min(max(fraction, 0.0), 1.0), width=120)
            due = time.monotonic() + REFRESH

    with place.spinner(label):
        yield report
    place.empty()
    if time.monotonic() - began > PATIENCE:
        # Each run is a new thread with its own heap, which would keep a big job's scratch space.
        pa.system_memory_pool().release_unused()
