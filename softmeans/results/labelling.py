"""Every row of a table, with its cluster beside it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from softmeans.results.clustering import Clustering
from softmeans.results.naming import cluster_names, distinct
from softmeans.tables import Prepared, Table

DECIMALS = 6


@dataclass(frozen=True, eq=False)
class Labelled:
    table: Table
    frame: pd.DataFrame  # the table's original columns, then the added ones
    counts: pd.DataFrame  # cluster, name, rows; the rows left out come last, if there are any


def label_rows(clustering: Clustering, names: Sequence[str]) -> Labelled:
    return _labelled(
        clustering.prepared, clustering.labels, clustering.memberships, names, clustering.silhouette
    )


def assign_rows(clustering: Clustering, other: Table, names: Sequence[str]) -> Labelled:
    """Put the rows of a second table into the clusters as they stand, refitting nothing."""
    prepared = clustering.prepared.apply(other)
    memberships = clustering.memberships_of(prepared.X)
    return _labelled(prepared, memberships.argmax(axis=1), memberships, names)


def _labelled(
    prepared: Prepared,
    labels: np.ndarray,
    memberships: np.ndarray,
    names: Sequence[str],
    silhouette: np.ndarray | None = None,
) -> Labelled:
    original, k = prepared.table.original, memberships.shape[1]
    names = cluster_names(names, k)

    def in_place(values: np.ndarray, blank: float) -> np.ndarray:
        column = np.full(len(original), blank)
        column[prepared.rows] = values.round(DECIMALS)
        return column

    clusters = in_place(labels, blank=-1)
    added = {
        "cluster": pd.arrays.IntegerArray(clusters + 1, mask=clusters < 0),
        "cluster name": pd.Categorical(names).take(clusters, allow_fill=True),
        **{f"membership {j + 1}": in_place(memberships[:, j], np.nan) for j in range(k)},
        **({} if silhouette is None else {"silhouette": in_place(silhouette, np.nan)}),
        "left out because": prepared.left_out.array,
    }
    headings = distinct(added, original.columns, "added")
    beside = pd.DataFrame(dict(zip(headings, added.values(), strict=True)), copy=False)
    frame = pd.concat([original.reset_index(drop=True), beside], axis=1)
    return Labelled(prepared.table, frame, _counts(clusters, names))


def _counts(clusters: np.ndarray, names: Sequence[str]) -> pd.DataFrame:
    left_out, *sizes = np.bincount(clusters + 1, minlength=len(names) + 1)
    lines: list[tuple] = list(zip(range(1, len(names) + 1), names, sizes, strict=True))
    if left_out:
        lines.append((None, "Left out", left_out))
    return pd.DataFrame(lines, columns=["cluster", "name", "rows"]).astype({"cluster": "Int64"})
