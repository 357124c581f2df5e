"""An analysis for someone who must act on it: one page, and then the figures behind that."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from html import escape

import numpy as np
import pandas as pd

from softmeans.charts.clusters import picture_film
from softmeans.charts.film import Film
from softmeans.charts.palette import Legend
from softmeans.charts.regions import CAPTION, regions_panel
from softmeans.charts.view import View
from softmeans.documents.markup import aside, document, figure, table, tag
from softmeans.results import (
    Analysis,
    describe,
    doubtful_rows,
    rules_for,
    typical_rows,
    unusual_rows,
)
from softmeans.results.describing.measures import Measure, measures_of
from softmeans.results.describing.names import with_suggestions
from softmeans.results.describing.notation import percentage
from softmeans.results.describing.tables import SEPARATION, comparison_table, shares_of_rows
from softmeans.results.naming import numbered
from softmeans.results.paper.paragraph import methods_paragraph
from softmeans.results.reasons import HOW_CHOSEN, reasons_table, why_this_k
from softmeans.tables.wording import counted

KEY_COLUMNS = 5
MOST_LINES = 300
EXAMPLES, MOST_UNUSUAL = 3, 30  # rows
PICTURE_HEIGHT = 250


def report(
    view: View,
    analysis: Analysis,
    legend: Legend,
    key_columns: Collection[str] = (),
    with_rows: bool = False,
) -> str:
    """A cluster that has no name gets the suggested one."""
    analysis = with_suggestions(analysis)
    return document(
        f"Clusters in {analysis.prepared.table.name}",
        [
            *_findings(analysis),
            _picture(view, analysis, legend, with_rows),
            *_clusters(analysis, legend),
            *_key_figures(analysis, key_columns),
        ],
        [*_all_columns(analysis), *_how_made(analysis)],
        _example_rows(analysis) if with_rows else (),
    )


def usual_key_columns(analysis: Analysis) -> list[str]:
    """Those that separate the clusters most."""
    return list(dict.fromkeys(measure.column for measure in measures_of(analysis)))[:KEY_COLUMNS]


def _findings(analysis: Analysis) -> Iterator[str]:
    placed, rows = analysis.sizes.sum(), len(analysis.labels)
    rest = f" The other {rows - placed:,} are unusual or were left out." * bool(placed < rows)
    found = f"{placed:,} of {counted(rows, 'row')}" if rest else counted(rows, "row")
    for lead, text in {
        "What was found.": f"{found} fall into {counted(analysis.k, 'cluster')}.{rest}",
        "How real they are.": analysis.finding.sentence,
        f"Why {analysis.k}.": why_this_k(analysis),
    }.items():
        yield f"<p>{tag('strong', lead)} {escape(text)}</p>"


def _picture(view: View, analysis: Analysis, legend: Legend, with_rows: bool) -> str:
    if with_rows:
        return figure(replace(picture_film(view, analysis, legend), height=PICTURE_HEIGHT + 60))
    panel = regions_panel(view, analysis, legend)
    return figure(Film("Clusters", [panel], key=CAPTION, height=PICTURE_HEIGHT))


def _clusters(analysis: Analysis, legend: Legend) -> Iterator[str]:
    yield '<h2>The clusters</h2><table class="clusters">'
    shares, sentences, rules = shares_of_rows(analysis), describe(analysis), rules_for(analysis)
    for j, name in enumerate(numbered(analysis.names)):
        dot = f'<span class="dot" style="background: {legend.colors[j]}"></span>'
        size = aside(f"{counted(analysis.sizes[j], 'row')}, {shares[j]}")
        about = escape(sentences[j])
        if rule := rules[j]:
            about += aside(
                f"Rule: {rule.text}. It finds {percentage(rule.recall)} of them, and "
                f"{percentage(rule.precision)} of its picks are right."
            )
        yield f"<tr><td>{dot}{tag('strong', name)}{size}</td><td>{about}</td></tr>"
    yield "</table>"


def _key_figures(analysis: Analysis, columns: Collection[str]) -> Iterator[str]:
    """Means, each followed by the cluster's share of the total where there is one."""
    chosen = columns or usual_key_columns(analysis)
    measures = [measure for measure in measures_of(analysis) if measure.column in chosen]
    means, totals = (comparison_table(analysis, measures, name) for name in ("mean", "total"))
    text = _by_number(means.text).drop(columns="Separation").rename(columns={"Column": "Mean"})
    for heading, _, *shares, _ in totals.text.itertuples(index=False):
        text.loc[text["Mean"] == heading, text.columns[1:-1]] += [f" ({s})" for s in shares]
    note = aside("In brackets is each cluster's share of the total.") if len(totals.text) else ""
    figures = table(text, 1, np.delete(means.shades, 1, axis=1))
    yield f'<div class="together"><h2>Key figures</h2>{figures}{note}</div>'


def _by_number(text: pd.DataFrame) -> pd.DataFrame:
    """Names would make the columns too wide."""
    numbers = (f"Cluster {j}" for j in range(1, text.shape[1] - 2))
    return text.set_axis([*text.columns[:2], *numbers, text.columns[-1]], axis=1)


def _all_columns(analysis: Analysis) -> Iterator[str]:
    measures: Sequence[Measure] = measures_of(analysis)
    means = comparison_table(analysis, measures[:MOST_LINES])
    cut = f" These are the first {MOST_LINES} of {len(measures):,} lines." * (
        len(measures) > MOST_LINES
    )
    yield tag("h2", "Every column, by cluster")
    yield tag("p", " · ".join(numbered(analysis.names)))
    yield aside(
        f"Means and shares: orange is above the overall figure, and blue below. {SEPARATION}{cut}"
    )
    yield table(_by_number(means.text), 2, means.shades)


def _how_made(analysis: Analysis) -> Iterator[str]:
    if len(reasons := reasons_table(analysis)):
        yield tag("h2", "Why this split") + table(reasons, 1) + aside(HOW_CHOSEN)
    yield tag("h2", "How this was made") + tag("p", methods_paragraph(analysis))


def _example_rows(analysis: Analysis) -> Iterator[str]:
    for j, name in enumerate(numbered(analysis.names)):
        for kind, find in {"typical": typical_rows, "doubtful": doubtful_rows}.items():
            if len(rows := find(analysis, j, EXAMPLES)):
                yield tag("h2", f"{name}: the most {kind} rows") + _turned(rows)
    if len(unusual := unusual_rows(analysis, MOST_UNUSUAL)):
        yield tag("h2", "Unusual rows") + _turned(unusual)


def _turned(rows: pd.DataFrame) -> str:
    """A row of the table to each column, so that a wide table runs down the page."""
    shown = rows.iloc[:, 1:MOST_LINES].round(6).astype(object).T.reset_index()
    shown.columns = pd.Index(["Row", *map(str, rows.iloc[:, 0])])
    return table(shown, 1)
