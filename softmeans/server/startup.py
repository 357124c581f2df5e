"""Loads the libraries and compiles the kernels while the first page is on its way."""

import gc
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from importlib import import_module
from threading import Thread


def _compile() -> None:
    # Imported here, so that the server answers at once and the browser loads meanwhile.
    with _without_collecting():
        for module in ("algorithms", "softmeans.ui.work.films", "scipy.optimize"):
            import_module(module)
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
async def compile_in_background(_app: object) -> AsyncIterator[None]:
    """Compiles the numerical kernels while the first visitor's page is still loading."""
    COMPILER.start()
    yield
