"""Compiles the numerical kernels while the first visitor's page is still loading."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from threading import Thread


def _compile() -> None:
    from algorithms import warm_up  # imported here, so that the server answers sooner

    warm_up()


COMPILER = Thread(target=_compile, name="softmeans-compiler", daemon=True)


@asynccontextmanager
async def compile_in_background(_app: object) -> AsyncIterator[None]:
    COMPILER.start()
    yield
