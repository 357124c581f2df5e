"""Clusters against labels that were known beforehand."""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd

from softmeans.results.clustering import Clustering
from softmeans.results.naming import cluster_names
from softmeans.tables import Recipe, Table, TableError
from softmeans.tables.cells import kind_of, numbers_in

MAX_LABELS = 60
LABEL_WORDS = re.compile(
    "class|label|group|species|cluster|target|segment|categor|type|cultivar|variety|diagnosis",
    re.IGNORECASE,
)


def label_columns(table: Table, recipe: Recipe) -> list[str]:
    """Columns of a few repeated values that took no part in the clustering, likeliest first."""
    frame = table.frame
    unlikeliness = {
        name: (not LABEL_WORDS.search(name), kind_of(frame[name]) != "text")
        for name in frame.columns
        if name not in recipe.columns and _could_be_labels(frame[name])
    }
    return sorted(unlikeliness, key=unlikeliness.__getitem__)


def compare(
    clustering: Clustering, column: str, names: Sequence[str]
) -> tuple[pd.DataFrame, float]:
    """Rows counted by cluster and known label, and the adjusted Rand index of the two.

    Rows with no known label take no part in either.
    """
    from sklearn.metrics import adjusted_rand_score

    prepared, k = clustering.prepared, clustering.k
    known, levels = pd.factorize(prepared.table.frame[column].iloc[prepared.rows], sort=True)
    if not len(levels):
        raise TableError(f"None of the clustered rows has a value in “{column}”.")
    labels, known = clustering.labels[known >= 0].astype(int), known[known >= 0]
    counts = np.bincount(labels * len(levels) + known, minlength=k * len(levels))
    titles = [
        name if name == f"Cluster {number}" else f"{number}: {name}"
        for number, name in enumerate(cluster_names(names, k), start=1)
    ]
    headings = [f"{level:.15g}" if isinstance(level, float) else str(level) for level in levels]
    crossed = pd.DataFrame(counts.reshape(k, -1), titles, headings)
    return crossed, float(adjusted_rand_score(known, labels))


def _could_be_labels(cells: pd.Series) -> bool:
    if kind_of(cells) == "number" and np.any(numbers_in(cells) % 1 > 0):
        return False
    most = min(MAX_LABELS, max(2, cells.count() * 2 // 3))
    # The first rows rule out most columns, without counting a million distinct values.
    return cells.head(1000).nunique() <= most and 2 <= cells.nunique() <= most
