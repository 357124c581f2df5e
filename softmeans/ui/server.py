"""What the server does besides running pages."""

import gc
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from importlib import import_module
from threading import Thread

import streamlit as st
from starlette.types import ASGIApp, Message, Receive, Scope, Send

PIECE = 2**20  # bytes


def _compile() -> None:
    # Imported here, so that the server answers at once and the browser loads meanwhile.
    with _without_collecting():
        for module in ("algorithms", "softmeans.ui.reels", "scipy.optimize"):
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


def sent_plainly(app: ASGIApp) -> ASGIApp:
    """Middleware that sends responses uncompressed and in pieces.

    On a local network, compressing a large download takes far longer than sending it, and
    sending it whole makes two more copies of it in memory.
    """

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_in_pieces(message: Message) -> None:
            body, sent = message.get("body", b""), 0
            while len(body) - sent > PIECE:
                await send({**message, "body": body[sent : sent + PIECE], "more_body": True})
                sent += PIECE
            await send({**message, "body": body[sent:]} if sent else message)

        if scope["type"] == "http":
            headers = [header for header in scope["headers"] if header[0] != b"accept-encoding"]
            scope = {**scope, "headers": headers}
        await app(scope, receive, send_in_pieces)

    return serve


def apologise(_error: Exception) -> bool:
    """Stands in for a traceback, which Streamlit has already written to the terminal."""
    st.error(
        "Softmeans could not finish this page. Your data and settings are safe: change a setting "
        "or try another page. The details are in the terminal that started the app."
    )
    return True
