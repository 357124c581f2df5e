"""The clusters side by side, in tables."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from softmeans.results.analysis import Analysis
from softmeans.results.describing.columns import column_of
from softmeans.results.describing.measures import Measure, measures_of
from softmeans.results.describing.names import suggested_names
from softmeans.results.describing.notation import Notation, notation_for, percentage
from softmeans.results.describing.rules import Rule
from softmeans.results.naming import distinct, numbered
from softmeans.results.shown import ShownTable

STATISTICS = {"mean": "Mean", "median": "Median", "total": "Share of total"}
SEPARATION = "Separation is how much of the doubt about a row's cluster that column alone removes."
RULES = (
    "“Finds” is the share of the cluster that the rule picks, and “Right” the share of its picks "
    "that are in the cluster. Both are counted on the rows that the rule was made from."
)


def profile(analysis: Analysis) -> pd.DataFrame:
    """How many overall sds each cluster's mean lies from the overall one, by cluster number."""
    measures = measures_of(analysis)
    offsets = np.transpose([measure.figures.offsets[:-1] for measure in measures])
    numbers = pd.RangeIndex(1, analysis.k + 1, name="cluster")
    return pd.DataFrame(offsets, numbers, distinct((m.heading for m in measures), [], "again"))


def shares_of_rows(analysis: Analysis) -> list[str]:
    """Of the rows that are in a cluster."""
    return [percentage(share) for share in analysis.sizes / max(analysis.sizes.sum(), 1)]


def comparison_table(
    analysis: Analysis, measures: Sequence[Measure], statistic: str = "mean"
) -> ShownTable:
    """A line for each measure that has this statistic. A level's is always its share."""
    headings = ["Column", "Separation", *numbered(analysis.names), "Overall"]
    values, texts, offsets, columns = [], [], [], []
    for measure in measures:
        if found := _statistic(analysis, measure, statistic):
            figures, notation = found
            written = [*map(notation, figures)]
            raw = written if measure.kind == "date" else figures
            values.append([measure.heading, measure.separation, *raw])
            texts.append([measure.heading, percentage(measure.separation), *written])
            offsets.append([0, 0, *measure.figures.offsets])
            columns.append(measure.column)
    exact, text = (pd.DataFrame(lines, columns=headings) for lines in (values, texts))
    return ShownTable(exact, text, np.reshape(offsets, (-1, len(headings))), columns)


def _statistic(
    analysis: Analysis, measure: Measure, statistic: str
) -> tuple[np.ndarray, Notation] | None:
    figures = measure.figures
    if statistic == "mean" or (statistic == "median" and measure.kind in ("share", "circular")):
        return figures.means, measure.notation
    column = column_of(analysis, measure.column)
    if statistic == "median":
        by_cluster = pd.Series(column.values).groupby(column.labels).median()
        medians = np.append(by_cluster.reindex(range(analysis.k)), np.median(column.values))
        return medians, notation_for(measure.kind, medians, figures.sds[-1])
    least, mean = column.values.min(), figures.means[-1]
    # Only what counts from nothing has a total, unlike a year or a temperature.
    if mean > 0 and (
        measure.kind == "share" or (measure.kind == "number" and 0 <= least < mean / 2)
    ):
        totals = np.nan_to_num(figures.means * figures.counts)
        return totals / totals[-1], percentage
    return None


def rules_table(analysis: Analysis, rules: Sequence[Rule | None]) -> ShownTable:
    values = pd.DataFrame(
        {
            "Cluster": numbered(analysis.names),
            "Suggested name": suggested_names(analysis),
            "Rule": [rule.text if rule else "No short rule picks it out" for rule in rules],
            "Finds": [rule.recall if rule else np.nan for rule in rules],
            "Right": [rule.precision if rule else np.nan for rule in rules],
        }
    )
    shares = {name: values[name].map(percentage) for name in ("Finds", "Right")}
    return ShownTable(values, values.assign(**shares))
