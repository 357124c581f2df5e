"""Middleware for the server's responses."""

from starlette.types import ASGIApp, Message, Receive, Scope, Send

PIECE = 2**20  # bytes


def sent_plainly(app: ASGIApp) -> ASGIApp:
    """Sends responses in pieces and, but for the player's scripts, uncompressed.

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

        if scope["type"] == "http" and "softmeans-player/" not in scope["path"]:
            headers = [header for header in scope["headers"] if header[0] != b"accept-encoding"]
            scope = {**scope, "headers": headers}
        await app(scope, receive, send_in_pieces)

    return serve
