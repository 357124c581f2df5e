"""Says why a page is refused. Streamlit would send it, refuse its WebSocket, and leave it blank."""

from fnmatch import fnmatch

import streamlit as st
from starlette.requests import Request
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

REFUSAL = (
    "Softmeans does not answer to this name. Whoever runs it can allow the name by starting it "
    "with `softmeans --host NAME`."
)


def known_hosts_only(app: ASGIApp) -> ASGIApp:
    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        is_refused = scope["type"] == "http" and _is_page_for_another(Request(scope))
        await (PlainTextResponse(REFUSAL, 403) if is_refused else app)(scope, receive, send)

    return serve


def _is_page_for_another(request: Request) -> bool:
    """A container's health check asks by address, and for no page."""
    allowed, host = st.get_option("server.allowedHosts") or ["*"], request.url.hostname or ""
    is_page = "text/html" in request.headers.get("accept", "")
    return is_page and not any(fnmatch(host, pattern.lower()) for pattern in allowed)
