"""What each cluster is like: its centre, what sets it apart, and rows that show it."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from algorithms import UNUSUAL
from softmeans.results.analysis import Analysis
from softmeans.results.leanings import leanings_of
from softmeans.results.naming import distinct
from softmeans.results.silhouettes import silhouettes
from softmeans.tables.cells import date_of
from softmeans.tables.features import Feature, with_angles
from softmeans.tables.scaling import without_gaps
from softmeans.tables.wording import listed, rounded

NOTABLE = 0.25  # sds from the overall mean
STRIKING = 1.0
MOST_TRAITS = 3
ROUNDING = 1e-12  # of a column's largest centre: anything smaller is a zero, but for rounding


def centers_table(analysis: Analysis) -> pd.DataFrame:
    """The first four columns always have these names; a feature that shares one is tagged."""
    prepared, sizes = analysis.prepared, analysis.sizes
    table = {
        "cluster": np.arange(1, analysis.k + 1),
        "name": analysis.names,
        "rows": sizes,
        "share": sizes / sizes.sum(),
    }
    # A centre found on a log scale is not the column's mean, and must not be quoted as one.
    wanted = [
        f"{f.name} (typical)" if f.log else f.column if f.turn else f.name
        for f in prepared.features
    ]
    headings = distinct(wanted, table, "centre")
    centers = with_angles(prepared.features, prepared.to_original(analysis.fit.centers))
    centers[np.abs(centers) < ROUNDING * np.abs(centers).max(axis=0)] = 0
    for heading, feature, values in zip(headings, prepared.features, centers.T, strict=True):
        if not feature.is_sine:
            table[heading] = (
                [date_of(days) for days in values] if feature.kind == "date" else values
            )
    return pd.DataFrame(table)


def readable_centers(analysis: Analysis) -> pd.DataFrame:
    """The same table as text, with only the digits that tell the centres apart."""
    table = centers_table(analysis)
    shares = table["share"].map("{:.1%}".format)
    for heading in table.select_dtypes(float):
        values = table[heading]
        table[heading] = [rounded(value, np.ptp(values) / 20) for value in values]
    return table.assign(share=shares)


def profile(analysis: Analysis) -> pd.DataFrame:
    """How many overall sds each centre lies from the overall mean, indexed by cluster number."""
    prepared = analysis.prepared
    offsets = np.zeros(analysis.fit.centers.shape)
    for j, (values, scale) in enumerate(zip(prepared.known.T, prepared.scales, strict=True)):
        if not scale.constant:
            values = without_gaps(values)
            offsets[:, j] = (analysis.fit.centers[:, j] - values.mean()) / (values.std() or 1)
    numbers = pd.RangeIndex(1, analysis.k + 1, name="cluster")
    return pd.DataFrame(offsets, numbers, distinct(prepared.names, [], "again"))


def describe(analysis: Analysis) -> tuple[str, ...]:
    """A plain-text sentence a cluster, and a second if a describing column leans its way."""
    if analysis.k == 1:
        return ("Every row is in this one cluster, so nothing sets it apart.",)
    prepared = analysis.prepared
    points = np.vstack([prepared.means(np.zeros(len(prepared.X), int), 1), analysis.fit.centers])
    overall, *centers = with_angles(prepared.features, prepared.to_original(points))
    sentences, offsets = [], profile(analysis).to_numpy()
    leanings = leanings_of(analysis)
    for i, (size, center) in enumerate(zip(analysis.sizes, centers, strict=True)):
        traits = [
            _trait(prepared.features[j], center[j], overall[j], offsets[i, j])
            for j in _telling_features(prepared.features, offsets[i], np.delete(offsets, i, axis=0))
        ]
        text = listed(traits) if traits else "close to the overall average in every column"
        sentence = f"{text[0].upper()}{text[1:]}. {leanings[i]}".strip()
        sentences.append(sentence if size else "No row is in this cluster.")
    return tuple(sentences)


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


def _original_rows(analysis: Analysis, chosen: np.ndarray) -> pd.DataFrame:
    positions = analysis.prepared.rows[chosen]
    rows = analysis.prepared.table.original.iloc[positions].reset_index(drop=True)
    row, membership = distinct(["row", "membership"], rows.columns, "added")
    rows.insert(0, row, positions + 1)
    rows.insert(1, membership, analysis.memberships_at(chosen).max(axis=1) if len(chosen) else [])
    return rows


def _telling_features(
    features: Sequence[Feature], offsets: np.ndarray, others: np.ndarray
) -> list[int]:
    """The furthest from average, one a column, and whichever tells it from the likest cluster."""
    best: dict[str, int] = {}
    for j in np.argsort(-np.abs(offsets), kind="stable"):
        if abs(offsets[j]) >= NOTABLE:
            best.setdefault(features[j].column, int(j))
    chosen = list(best.values())[:MOST_TRAITS]
    apart = np.abs(others - offsets)
    decisive = best.get(features[apart[(apart**2).sum(axis=1).argmin()].argmax()].column)
    return chosen if decisive is None or decisive in chosen else [*chosen[:-1], decisive]


def _trait(feature: Feature, value: float, overall: float, offset: float) -> str:
    much, above = "much " if abs(offset) >= STRIKING else "", offset > 0
    if feature.level is not None:
        return (
            f"{much}{'more' if above else 'less'} often {feature.name} "
            f"({abs(value):.0%} against {overall:.0%} overall)"
        )
    if feature.turn:
        return f"{feature.column} around {rounded(value, feature.turn / 20)}"
    if feature.kind == "date":
        direction = "later" if above else "earlier"
        style = "%Y-%m-%d" if abs(value - overall) > 2 else "%Y-%m-%d %H:%M"
        here, there = (f"{date_of(days):{style}}" for days in (value, overall))
    else:
        direction = "higher" if above else "lower"
        here, there = (rounded(number, value - overall) for number in (value, overall))
    typically = "typically " if feature.log else ""
    return f"{much}{direction} {feature.name} ({typically}{here} against {there} overall)"
