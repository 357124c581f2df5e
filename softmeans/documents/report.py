"""An analysis as one HTML file for a colleague. It opens offline."""

from collections.abc import Iterable
from html import escape

import pandas as pd

from softmeans.charts.clusters import picture_film, profile_film, silhouette_film
from softmeans.charts.film import Film
from softmeans.charts.numerals import shown
from softmeans.charts.palette import Legend
from softmeans.charts.view import View
from softmeans.documents.html_page import html_page
from softmeans.results import (
    Analysis,
    describe,
    doubtful_rows,
    readable_centers,
    typical_rows,
    unusual_rows,
)
from softmeans.results.reasons import HOW_CHOSEN, reasons_table
from softmeans.tables.wording import counted

SCALINGS = {"standard": "standardised", "robust": "robustly scaled", "none": "not scaled"}


def report(view: View, analysis: Analysis, legend: Legend) -> str:
    prepared = analysis.prepared
    title = f"Clusters in {prepared.table.name}"
    parts: list[str | Film] = [
        f"<h1>{escape(title)}</h1><p>{escape(analysis.headline)}</p>",
        picture_film(view, analysis, legend),
        "<h2>Sizes and centres</h2>",
        _table(readable_centers(analysis)),
    ]
    if len(reasons := reasons_table(analysis)):
        parts += ["<h2>Why this split</h2>", _table(reasons), f"<p>{HOW_CHOSEN}</p>"]
    if analysis.fit.is_split:
        parts += ["<h2>What sets each apart</h2>", profile_film(analysis)]
        parts += ["<h2>How well each row fits</h2>", silhouette_film(analysis, legend)]
    for j, (name, sentence) in enumerate(zip(analysis.names, describe(analysis), strict=True)):
        parts += [
            f"<h2>{escape(name)}</h2><p>{escape(sentence)}</p>",
            f"<h3>Most typical rows</h3>{_table(typical_rows(analysis, j))}",
            f"<h3>Most doubtful rows</h3>{_table(doubtful_rows(analysis, j))}",
        ]
    if len(unusual := unusual_rows(analysis)):
        parts += [f"<h2>Unusual rows</h2>{_table(unusual)}"]
    recipe = prepared.recipe
    method = [
        *prepared.table.notes,
        f"Clustered {counted(len(prepared.X), 'row')} by these columns, "
        f"{SCALINGS[recipe.scaling]}: {', '.join(recipe.columns)}.",
        *analysis.notes,
    ]
    return html_page(title, [*parts, "<h2>How this was made</h2>", _bullets(method)])


def _table(frame: pd.DataFrame) -> str:
    return frame.to_html(index=False, border=0, na_rep="", float_format=shown, escape=True)


def _bullets(lines: Iterable[str]) -> str:
    return "<ul>" + "".join(f"<li>{escape(line)}</li>" for line in lines) + "</ul>"
