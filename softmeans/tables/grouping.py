"""One row for each customer: which column to group by, what to sum up, and doing it."""

import re

import numpy as np
import pandas as pd

from softmeans.tables.cells import column_kind, numbers_in
from softmeans.tables.reading.exclusions import (
    IDENTIFIER,
    IDENTIFIES,
    TEXT,
    category_columns,
    words_of,
)
from softmeans.tables.retyping import written
from softmeans.tables.steps import Grouping, Summary
from softmeans.tables.table import Table, TableError
from softmeans.tables.wording import counted, quoted

PERSON = re.compile(r"cust|client|user|member|account|patient|subject|participant|student|kunde")
VISIT = re.compile(r"invoice|order|transaction|receipt|basket|session|visit|rechnung")
OWNER = re.compile(
    rf"id|(?:{PERSON.pattern}|{VISIT.pattern})\w*(?: (?:id|key|code|no|nr|num|number|name|ref))?"
)
QUANTITY = re.compile(r"quantity|\bqty\b|\bunits\b|menge|anzahl")
PRICE = re.compile(r"price|preis|unit cost")
FEWEST_GROUPS = 10
MOST_MEASURES = 6  # that are summed up by default


def repeating_identifiers(table: Table) -> list[str]:
    """People first. A table that already has a row for each person has none."""
    counts = {
        name: table.frame[name].nunique()
        for name in table.excluded
        if OWNER.fullmatch(words_of(name)) and column_kind(table.frame[name]) != "date"
    }
    if any(
        PERSON.search(name.lower()) and count == len(table.frame) for name, count in counts.items()
    ):
        return []
    repeating = [
        n for n, count in counts.items() if FEWEST_GROUPS <= count <= table.frame[n].count() / 1.5
    ]
    return sorted(repeating, key=lambda name: (not PERSON.search(name.lower()), counts[name]))


def possible_summaries(table: Table, key: str) -> list[Summary]:
    names = [name for name in table.frame.columns[:200] if name != key]
    dates = [name for name in names if column_kind(table.frame[name]) == "date"]
    numbers = [name for name in names if name not in table.excluded]
    pairs = [(a, b) for a in numbers[:12] for b in numbers[:12] if a < b]
    return [
        *(Summary("days since", (name,)) for name in dates),
        Summary("count"),
        *(Summary("sum", (name,)) for name in numbers),
        *(Summary("mean", (name,)) for name in numbers),
        *(Summary("product", pair) for pair in pairs),
        *(Summary("distinct", (name,)) for name in names if name not in numbers),
    ]


def default_grouping(table: Table, key: str) -> Grouping:
    """Recency, frequency and spend, as far as the table has them."""
    possible = possible_summaries(table, key)

    def those(function: str, *patterns: re.Pattern[str]) -> list[Summary]:
        found = (s for s in possible if s.function == function)
        return [
            s for s in found if all(any(p.search(words_of(c)) for c in s.columns) for p in patterns)
        ]

    recency = those("days since")[:1]
    visits = [s for s in those("distinct", VISIT) if IDENTIFIER.fullmatch(words_of(s.columns[0]))]
    spend = (
        those("product", QUANTITY, PRICE)[:1] or those("sum" if recency else "mean")[:MOST_MEASURES]
    )
    return Grouping(key, (*recency, *(visits[:1] or those("count")), *spend))


def grouped(table: Table, kept: np.ndarray, grouping: Grouping) -> Table:
    """In the order of first appearance. A category that no group varies in is carried over."""
    keys = written(table, grouping.key).str.replace(r"\.0$", "", regex=True)
    codes, names = pd.factorize(keys.where(kept))
    if not len(names):
        raise TableError(f"No row that is kept has a value in {quoted(grouping.key)}.")
    rows, key = codes >= 0, quoted(grouping.key)
    frame, excluded = pd.DataFrame({grouping.key: names}), {grouping.key: IDENTIFIES}
    for summary in grouping.summaries:
        frame[summary.name] = _summarised(table, summary, rows, codes[rows])
    for name in category_columns(table.frame, table.excluded):
        groups = table.frame[name][rows].groupby(codes[rows])
        if name not in frame and groups.nunique().max() <= 1:
            frame[name], excluded[name] = groups.first(), TEXT
    note = f"Summed up {counted(rows.sum(), 'row')} as {len(names):,}, one for each {key}."
    if lost := int((kept & ~rows).sum()):
        note += f" Left out {counted(lost, 'row')} with no {key}."
    return Table(
        table.name,
        f"{table.digest}/{grouping}",
        frame,
        frame,
        excluded,
        (*table.notes, note),
        table.dialect,
        table.sheets,
    )


def _summarised(table: Table, summary: Summary, rows: np.ndarray, codes: np.ndarray) -> pd.Series:
    if summary.function == "count":
        return pd.Series(np.bincount(codes))
    if summary.function == "distinct":
        return written(table, summary.columns[0])[rows].groupby(codes).nunique()
    values = pd.Series(
        np.prod([numbers_in(table.frame[name])[rows] for name in summary.columns], axis=0)
    )
    groups = values.groupby(codes)
    if summary.function == "days since":  # counted back from the table's last day
        return np.floor(values.max()) - groups.max().apply(np.floor)
    return (groups.mean() if summary.function == "mean" else groups.sum(min_count=1)).round(10)
