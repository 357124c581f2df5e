"""The browser's scripts, served by the app itself so that nothing comes from the internet."""

from importlib.resources import files
from pathlib import Path

from starlette.requests import Request
from starlette.responses import FileResponse, Response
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
    # Without this header a browser may keep an old script after an upgrade.
    return FileResponse(path, media_type="text/javascript", headers={"Cache-Control": "no-cache"})


# Pages ask by a relative address, which starts with `server.baseUrlPath` if one is set.
ROUTES = [
    Route("/{base:path}softmeans-player/{name}", _script),
    Route("/{base:path}softmeans-kept/{name}", transfer, methods=["GET", "PUT"]),
]
