"""Starts the server's own work. The kernels compile while the first page is on its way."""

import asyncio
import gc
import os
import sys
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from importlib import import_module
from threading import Lock, Thread

from starlette.formparsers import MultiPartParser

from softmeans.server.departures import watch_for_departures

_importing = Lock()


def wait_for_imports() -> None:
    """Two threads that import one package's files in different orders can break each other."""
    with _importing:
        pass


def _compile() -> None:
    # Imported here, so that the server answers at once and the browser loads meanwhile.
    with _importing, _without_collecting():
        for module in ("algorithms", "softmeans.ui.work.films", "softmeans.ui.widgets.tab"):
            import_module(module)
    import_module("scipy.optimize")
    import_module("algorithms").warm_up()


@contextmanager
def _without_collecting() -> Iterator[None]:
    """Libraries make many lasting objects, which the collector would walk again and again."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


COMPILER = Thread(target=_compile, name="softmeans-compiler", daemon=True)


@asynccontextmanager
async def lifespan(_app: object) -> AsyncIterator[None]:
    MultiPartParser.spool_max_size = sys.maxsize  # or an upload of over 1 MB would go to disk
    # Arrow's own allocator would keep a freed table's memory for good.
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
    COMPILER.start()
    watching = asyncio.create_task(watch_for_departures())
    yield
    watching.cancel()
