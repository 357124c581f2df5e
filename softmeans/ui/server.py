"""What the server does besides running pages."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from threading import Thread

import streamlit as st


def _compile() -> None:
    from algorithms import warm_up  # imported here, so that the server answers sooner

    warm_up()


COMPILER = Thread(target=_compile, name="softmeans-compiler", daemon=True)


@asynccontextmanager
async def compile_in_background(_app: object) -> AsyncIterator[None]:
    """Compiles the numerical kernels while the first visitor's page is still loading."""
    COMPILER.start()
    yield


def apologise(_error: Exception) -> bool:
    """Stands in for a traceback, which Streamlit has already written to the terminal."""
    st.error(
        "Softmeans could not finish this page. Your data and settings are safe: change a setting "
        "or try another page. The details are in the terminal that started the app."
    )
    return True
