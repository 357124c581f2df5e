"""The browser's scripts, served by the app itself so that nothing comes from the internet."""

import gzip
import zlib
from functools import cache
from importlib.resources import files
from pathlib import Path

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from softmeans.server.transfers import transfer

WEB = Path(__file__).parents[1] / "player" / "web"
KEEPER = Path(__file__).with_name("keeper.js")
PLOTLY = Path(str(files("plotly") / "package_data" / "plotly.min.js"))
SCRIPTS = {path.name: path for path in [*WEB.glob("*.js"), PLOTLY, KEEPER]}


def _script(request: Request) -> Response:
    path = SCRIPTS.get(request.path_params["name"])
    if path is None:
        return Response(status_code=404)
    plain, zipped, tag = _contents(path)
    # Without no-cache a browser may keep an old script after an upgrade.
    headers = {"Cache-Control": "no-cache", "ETag": tag, "Vary": "Accept-Encoding"}
    if request.headers.get("If-None-Match") == tag:
        return Response(status_code=304, headers=headers)
    if "gzip" in request.headers.get("Accept-Encoding", ""):
        return Response(zipped, 200, headers | {"Content-Encoding": "gzip"}, "text/javascript")
    return Response(plain, 200, headers, "text/javascript")


@cache
def _contents(path: Path) -> tuple[bytes, bytes, str]:
    """Compressed once, and not for each visitor."""
    plain = path.read_bytes()
    return plain, gzip.compress(plain, 6), f'W/"{zlib.crc32(plain):x}"'


# Pages ask by a relative address, which starts with `server.baseUrlPath` if one is set.
ROUTES = [
    Route("/{base:path}softmeans-player/{name}", _script),
    Route("/{base:path}softmeans-kept/{name}", transfer, methods=["GET", "PUT"]),
]
