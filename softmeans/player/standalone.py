"""Films in one HTML file that needs no server and no network."""

import json
import zlib
from base64 import b64encode
from html import escape

from softmeans.charts.film import Film
from softmeans.player.assets import MODULES, PLOTLY, STYLE, WEB
from softmeans.player.payload import pack


def film_page(film: Film) -> str:
    return standalone_page(film.name, [film])


def standalone_page(title: str, parts: list[str | Film]) -> str:
    """A page of films and ready-made HTML, in the order given."""
    body = "\n".join(part if isinstance(part, str) else _embed(part) for part in parts)
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>{escape(title)}</title>
<style>{(WEB / "standalone.css").read_text(encoding="utf-8")}{STYLE}</style>
<h1>{escape(title)}</h1>
{body}
<script>{PLOTLY.read_text(encoding="utf-8")}</script>
<script type="importmap">{_import_map()}</script>
<script type="module">import "softmeans/standalone.js";</script>
</html>
"""


def _embed(film: Film) -> str:
    return f'<div data-film="{b64encode(zlib.compress(pack(film))).decode()}"></div>'


def _import_map() -> str:
    # A module in a data address has no folder, so its relative imports become named ones.
    sources = {
        f"softmeans/{name}": path.read_bytes().replace(b'from "./', b'from "softmeans/')
        for name, path in MODULES.items()
    }
    prefix = "data:text/javascript;charset=utf-8;base64,"
    imports = {name: prefix + b64encode(source).decode() for name, source in sources.items()}
    return json.dumps({"imports": imports})
