"""Every row of a table, with its cluster beside it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from algorithms import UNUSUAL
from softmeans.results.analysis import Analysis
from softmeans.results.naming import distinct
from softmeans.results.silhouettes import silhouettes
from softmeans.tables import Prepared, Table

DECIMALS = 6
FAR_OUT = "unusual: far from every cluster"


@dataclass(frozen=True, eq=False)
class Labelled:
    table: Table
    frame: pd.DataFrame  # the table's original columns, then the added ones
    counts: pd.DataFrame  # cluster, name, rows; the rows left out come last, if there are any
    notes: tuple[str, ...] = ()  # on rows that were assigned


def label_rows(analysis: Analysis, names: Sequence[str] | None = None) -> Labelled:
    """`names`, if given, stand in for the analysis's own."""
    analysis = analysis if names is None else analysis.named(names)
    prepared, fit = analysis.prepared, analysis.fit
    memberships = analysis.memberships_at(slice(None))
    return labelled(prepared, fit.labels, memberships, analysis.names, silhouettes(prepared.X, fit))


def labelled(
    prepared: Prepared,
    labels: np.ndarray,
    memberships: np.ndarray,
    names: list[str],
    silhouette: np.ndarray | None = None,
    doubts: "pd.Categorical[str] | None" = None,
) -> Labelled:
    def column(values: np.ndarray) -> np.ndarray:
        return prepared.in_table_order(values.round(DECIMALS), np.nan)

    original, clusters = prepared.table.original, prepared.in_table_order(labels, -1)
    unusual = prepared.in_table_order(labels == UNUSUAL, False)
    reasons = prepared.left_out.cat.add_categories(FAR_OUT).mask(unusual, FAR_OUT)
    added = {
        "cluster": pd.arrays.IntegerArray(clusters + 1, mask=clusters < 0),
        "cluster name": pd.Categorical(names).take(clusters, allow_fill=True),
        **{f"membership {j}": column(shares) for j, shares in enumerate(memberships.T, start=1)},
        **({} if silhouette is None else {"silhouette": column(silhouette)}),
        "left out because": reasons.array,
    }
    if doubts is not None:
        places = prepared.in_table_order(np.arange(len(doubts)), -1)
        added["doubtful because"] = doubts.take(places, allow_fill=True)
    headings = distinct(added, original.columns, "added")
    beside = pd.DataFrame(dict(zip(headings, added.values(), strict=True)), copy=False)
    frame = pd.concat([original.reset_index(drop=True), beside], axis=1)
    return Labelled(prepared.table, frame, _counts(clusters, names))


def added_column_count(analysis: Analysis) -> int:
    """The number, the name, the silhouette, the reason for leaving out, and the memberships."""
    return 4 + analysis.k


def _counts(clusters: np.ndarray, names: Sequence[str]) -> pd.DataFrame:
    left_out, *sizes = np.bincount(clusters + 1, minlength=len(names) + 1)
    lines: list[tuple] = list(zip(range(1, len(names) + 1), names, sizes, strict=True))
    if left_out:
        lines.append((None, "Left out", left_out))
    return pd.DataFrame(lines, columns=["cluster", "name", "rows"]).astype({"cluster": "Int64"})
