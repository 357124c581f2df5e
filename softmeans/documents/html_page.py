"""Plotly figures and text in one HTML file that needs no server and no network."""

from html import escape
from pathlib import Path

import plotly.graph_objects as go
from plotly.offline import get_plotlyjs

from softmeans.charts.figure import to_figure
from softmeans.charts.film import Film

STYLE, SCRIPT = (
    Path(__file__).with_name(name).read_text(encoding="utf-8") for name in ("page.css", "page.js")
)


def film_page(film: Film) -> str:
    return html_page(film.name, embedded(film.name, to_figure(film)))


def html_page(title: str, body: str) -> str:
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>{escape(title)}</title>
<style>{STYLE}</style>
{body}
<script>{get_plotlyjs()}</script>
<script>{SCRIPT}</script>
</html>
"""


def embedded(name: str, figure: go.Figure) -> str:
    # Plotly's JSON has no "<", so no text can close the element.
    data = f'<script type="application/json">{figure.to_json()}</script>'
    return f'<figure data-name="{escape(name)}">{data}</figure>'
