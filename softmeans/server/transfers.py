"""Carries files between a visitor's session and their browser's own storage.

A component's messages could not: they are too small, and are sent again on each change.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from secrets import token_urlsafe
from weakref import WeakValueDictionary

import streamlit as st
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

MOST_FILES = 3  # the table, a saved model and a second file


@dataclass(eq=False)
class Transfers:
    """Known only to one tab, by its token, and gone with that tab's session."""

    token: str = field(default_factory=token_urlsafe)
    offered: dict[str, Callable[[], bytes]] = field(default_factory=dict)
    received: dict[str, bytes] | None = None  # None unless files are expected

    def __post_init__(self) -> None:
        _by_token[self.token] = self


_by_token: WeakValueDictionary[str, Transfers] = WeakValueDictionary()


async def transfer(request: Request) -> Response:
    transfers, name = _by_token.get(request.headers.get("token", "")), request.path_params["name"]
    if transfers and request.method == "PUT" and transfers.received is not None:
        return await _receive(request, name, transfers.received)
    if transfers and request.method == "GET" and (make := transfers.offered.get(name)):
        return Response(await run_in_threadpool(make), headers={"Cache-Control": "no-store"})
    return Response(status_code=404)


async def _receive(request: Request, name: str, received: dict[str, bytes]) -> Response:
    size = int(request.headers.get("content-length", 2**60))
    if size > st.get_option("server.maxUploadSize") * 2**20 or len({*received, name}) > MOST_FILES:
        return Response(status_code=413)
    try:
        received[name] = await request.body()
    except ClientDisconnect:
        return Response(status_code=400)
    return Response(status_code=204)
