"""Clusters against labels that were known beforehand."""

import re

import numpy as np
import pandas as pd

from algorithms import adjusted_rand, cross_counts
from softmeans.results.analysis import Analysis
from softmeans.results.naming import numbered
from softmeans.tables import Recipe, Table, TableError
from softmeans.tables.cells import column_kind, numbers_in
from softmeans.tables.reading.names import LABEL_WORDS

MAX_LABELS = 60


def label_columns(table: Table, recipe: Recipe) -> list[str]:
    """Columns of a few repeated values that took no part in the clustering, likeliest first."""
    frame = table.frame
    unlikeliness = {
        name: (not re.search(LABEL_WORDS, name.lower()), column_kind(frame[name]) != "text")
        for name in frame.columns
        if name not in recipe.columns and _could_be_labels(frame[name])
    }
    return sorted(unlikeliness, key=unlikeliness.__getitem__)


def compare(analysis: Analysis, column: str) -> tuple[pd.DataFrame, float]:
    """Rows counted by cluster and known label, and the adjusted Rand index of the two.

    Rows with no known label take no part in either, nor do unusual ones.
    """
    prepared, k = analysis.prepared, analysis.k
    known, levels = pd.factorize(prepared.table.frame[column].iloc[prepared.rows], sort=True)
    both = (known >= 0) & (analysis.fit.labels >= 0)
    if not both.any():
        raise TableError(f"None of the clustered rows has a value in “{column}”.")
    labels, known = analysis.fit.labels[both], known[both]
    counts = cross_counts(labels, known, (k, len(levels)))
    headings = [f"{level:.15g}" if isinstance(level, float) else str(level) for level in levels]
    crossed = pd.DataFrame(counts, numbered(analysis.names), headings)
    return crossed, adjusted_rand(known, labels)


def _could_be_labels(cells: pd.Series) -> bool:
    if column_kind(cells) == "number" and np.any(numbers_in(cells) % 1 > 0):
        return False
    most = min(MAX_LABELS, max(2, cells.count() * 2 // 3))
    # The first rows rule out most columns, without counting a million distinct values.
    return cells.head(1000).nunique() <= most and 2 <= cells.nunique() <= most
