"""How a table was prepared, in full: unlike the notes on a page, it cuts no list short."""

from collections.abc import Iterable, Iterator

import numpy as np

from softmeans.tables import Filter, Prepared
from softmeans.tables.cells import blank_cells, column_kind, date_of
from softmeans.tables.features import Feature
from softmeans.tables.mixed import indicator_places, number_places
from softmeans.tables.retyping import retyped
from softmeans.tables.wording import counted, written

SCALINGS = {
    "standard": "were standardised to mean 0 and standard deviation 1",
    "robust": "were centred on the median and divided by the interquartile range",
    "none": "were not scaled",
}
GAPS = {
    "keep": "were kept: mixtures use the values that a row has (full-information maximum "
    "likelihood), and distances put the column's median in their place",
    "median": "were filled with the column's median",
}


def preparation_of(prepared: Prepared) -> Iterator[str]:
    recipe, frame = prepared.recipe, prepared.table.frame
    yield from _on_steps(prepared)
    yield (
        f"Of {counted(len(frame), 'row')} in {prepared.table.name}, {len(prepared.X):,} were "
        f"analysed, on {counted(len(recipe.columns), 'column')}: {', '.join(recipe.columns)}."
    )
    reasons = prepared.left_out.value_counts().drop("")
    yield from _listing("Left out were", (f"{n:,} with {why}" for why, n in reasons.items() if n))
    codes = (f"{written(code)} in {name}" for name, code in recipe.codes if name in recipe.columns)
    yield from _listing("Read as missing were", codes)
    orders = ((name, prepared.table.details_of(name).order) for name in recipe.columns)
    scored = (f"{name} ({' < '.join(order)})" for name, order in orders if order)
    yield from _listing("Scored 1, 2, … in order were", scored)
    yield from _listing("Treated as categorical were", indicator_places(prepared.features))
    numbers = [prepared.features[j] for j in number_places(prepared.features)]
    turns = (f"{f.column} (period {written(f.turn)})" for f in numbers if f.turn and f.is_sine)
    yield from _listing("Replaced by a sine and a cosine were", turns)
    yield from _listing("Log-transformed were", filter(None, map(_log_of, numbers)))
    capped = (f for f in numbers if f.column not in recipe.trim)
    yield from _listing("Winsorised were", filter(None, map(_limits_of, capped)))
    if numbers:
        yield f"Numeric columns {SCALINGS[recipe.scaling]}."
    blanks = (blank_cells(frame[name], recipe.codes_in(name)) for name in recipe.columns)
    if gaps := sum(int(blank[prepared.rows].sum()) for blank in blanks):
        yield f"Missing values ({gaps:,}) {GAPS[recipe.missing]}."


def _on_steps(prepared: Prepared) -> Iterator[str]:
    steps = prepared.recipe.steps
    frame = retyped(prepared.source, steps.retypes).frame
    filters = (_filter(one, column_kind(frame[one.column]) == "date") for one in steps.filters)
    yield from _listing("Rows were kept only with", filters)
    if steps.grouping:
        summaries = (summary.name for summary in steps.grouping.summaries)
        yield from _listing(f"Rows were grouped by {steps.grouping.key} into", summaries)


def _filter(one: Filter, is_date: bool) -> str:
    limits = [
        f"{side} {date_of(limit).date() if is_date else written(limit)}"
        for side, limit in (("from", one.low), ("up to", one.high))
        if limit is not None
    ]
    return f"{one.column} {' or '.join(one.words) or ' '.join(limits) or 'of any value'}"


def _listing(opening: str, items: Iterable[str]) -> Iterator[str]:
    if listed := ", ".join(items):
        yield f"{opening}: {listed}."


def _log_of(feature: Feature) -> str | None:
    if feature.log and feature.log.signed:
        return f"{feature.column} (sign(x)·log(1 + |x|/{written(feature.log.knee)}))"
    return feature.column if feature.log else None


def _limits_of(feature: Feature) -> str | None:
    if not feature.fences:
        return None
    low, high = feature.log.undo(np.array(feature.fences)) if feature.log else feature.fences
    return f"{feature.column} (at {low:,.6g} and {high:,.6g})"
