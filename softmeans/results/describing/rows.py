"""Rows that show what a cluster is like, as the file had them."""

import numpy as np
import pandas as pd

from algorithms import UNUSUAL
from softmeans.results.analysis import Analysis
from softmeans.results.naming import distinct
from softmeans.results.silhouettes import silhouettes


def typical_rows(analysis: Analysis, cluster: int, count: int = 5) -> pd.DataFrame:
    """The members nearest to the centre. `cluster` counts from 0, as the labels do."""
    members = np.flatnonzero(analysis.fit.labels == cluster)
    distances = np.zeros(len(members))
    for values, center in zip(analysis.prepared.X.T, analysis.fit.centers[cluster], strict=True):
        distances += (values[members] - center) ** 2
    return _original_rows(analysis, members[np.argsort(distances, kind="stable")[:count]])


def doubtful_rows(analysis: Analysis, cluster: int, count: int = 5) -> pd.DataFrame:
    """The members of least membership; among equals, those of least silhouette."""
    members = np.flatnonzero(analysis.fit.labels == cluster)
    if len(members):
        scores = silhouettes(analysis.prepared.X, analysis.fit)[members]
        members = members[np.lexsort((scores, analysis.memberships_at(members)[:, cluster]))]
    return _original_rows(analysis, members[:count])


def unusual_rows(analysis: Analysis, count: int = 200) -> pd.DataFrame:
    """The first of the rows that are far from every cluster."""
    rows = _original_rows(analysis, np.flatnonzero(analysis.fit.labels == UNUSUAL)[:count])
    return rows.drop(columns=rows.columns[1])  # They have no membership.


def chosen_rows(analysis: Analysis, chosen: np.ndarray) -> pd.DataFrame:
    """These rows of X, each with the name of its cluster."""
    rows = _original_rows(analysis, chosen)
    names = np.array([*analysis.names, ""], object)[analysis.fit.labels[chosen]]
    rows.insert(1, distinct(["cluster"], rows.columns, "added")[0], names)
    return rows


def _original_rows(analysis: Analysis, chosen: np.ndarray) -> pd.DataFrame:
    positions = analysis.prepared.rows[chosen]
    rows = analysis.prepared.table.original.iloc[positions].reset_index(drop=True)
    row, membership = distinct(["row", "membership"], rows.columns, "added")
    rows.insert(0, row, positions + 1)
    rows.insert(1, membership, analysis.memberships_at(chosen).max(axis=1) if len(chosen) else [])
    return rows
