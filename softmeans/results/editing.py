"""Merging two clusters, or splitting one. No other cluster gains or loses a row."""

from dataclasses import replace

import numpy as np

from algorithms import UNUSUAL, count_distinct_rows, fit_kmeans, nearest_center, rank_by_size
from softmeans.results.analysis import Analysis
from softmeans.results.edited_model import Edited
from softmeans.results.methods import Fit
from softmeans.tables import TableError
from softmeans.tables.wording import counted


def merged(analysis: Analysis, one: int, other: int) -> Analysis:
    """Clusters count from 0, and the result's are numbered by size again, with no names."""
    _check(analysis, one, other)
    groups = np.arange(analysis.k)
    groups[other] = one
    groups = np.unique(groups, return_inverse=True)[1]
    return _regrouped(analysis, analysis.fit.labels, Edited(analysis.fit.model, groups))


def split(analysis: Analysis, cluster: int) -> Analysis:
    """In two, by k-means on its own rows."""
    _check(analysis, cluster)
    labels = analysis.fit.labels.copy()
    rows = analysis.prepared.X[members := np.flatnonzero(labels == cluster)]
    if count_distinct_rows(rows, 2) < 2:
        raise TableError("That cluster's rows are all alike, so it cannot be split.")
    halves = fit_kmeans(rows, 2).centers
    labels[members[nearest_center(rows, halves) == 1]] = analysis.k
    model = Edited(analysis.fit.model, np.arange(analysis.k + 1), cluster, halves)
    return _regrouped(analysis, labels, model)


def _check(analysis: Analysis, *clusters: int) -> None:
    if len(set(clusters) & set(range(analysis.k))) < len(clusters):
        raise ValueError(f"Give different clusters from 0 to {analysis.k - 1}, not {clusters}.")


def _regrouped(analysis: Analysis, parts: np.ndarray, model: Edited) -> Analysis:
    """`parts` gives each row's place in the model's `numbers`."""
    before, k = analysis.fit, int(model.numbers.max()) + 1
    ranks = np.argsort(rank_by_size(model.numbers[parts[parts != UNUSUAL]], k))
    model = replace(model, numbers=ranks[model.numbers])
    labels = np.append(model.numbers, UNUSUAL)[parts]
    origin = () if isinstance(before.model, Edited) else (f"Before editing: {before.summary}",)
    summary = f"{counted(k, 'cluster')}, as merged or split by hand."
    centers, notes = analysis.prepared.means(labels, k), (*origin, *before.notes)
    fit = Fit(model, labels, centers, summary, notes, verdict=before.verdict)
    return Analysis(analysis.prepared, analysis.method, fit)
