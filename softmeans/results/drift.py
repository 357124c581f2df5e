"""How new rows differ from those that a model was fitted to."""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd

from algorithms.engine.distances import two_nearest
from softmeans.tables import FittedRecipe, Prepared
from softmeans.tables.wording import counted, listed, quoted

REACH_MARGIN = 1.5  # times the distance from the first table's remotest row to its nearest centre
SHIFT_P = 0.01
LEAST_SHIFT = 0.05  # in one cluster's share


def distances_to_nearest(X: np.ndarray, centers: np.ndarray) -> np.ndarray:
    return np.sqrt(two_nearest(X, centers).least)


def doubts_about(
    rows: Prepared, fitted: FittedRecipe, centers: np.ndarray, reach: float
) -> "pd.Categorical[str]":
    """For each row of X, the first way in which it is unlike the first table's. Mostly none."""
    found = {
        f"a new value of {quoted(column.name)}"
        if column.levels
        else f"{quoted(column.name)} out of range": new
        for column, new in fitted.new_values(rows, fitted.columns)
    }
    found["a new mix of values"] = distances_to_nearest(rows.X, centers) > REACH_MARGIN * reach
    marks = np.array(list(found.values()))
    codes = np.where(marks.any(axis=0), marks.argmax(axis=0), -1)
    return pd.Categorical.from_codes(codes, pd.Index(list(found), dtype="str"))


def notes_on_doubts(doubts: "pd.Categorical[str]") -> Iterator[str]:
    counts = pd.Series(doubts).value_counts()
    if total := counts.sum():
        reasons = listed(f"{count:,} with {reason}" for reason, count in counts.items() if count)
        yield (
            f"Outside what the model has seen: {total:,} of {counted(len(doubts), 'row')}, "
            f"{reasons}. The download marks them as doubtful."
        )


def notes_on_shares(before: np.ndarray, now: np.ndarray, names: Sequence[str]) -> Iterator[str]:
    """Given each cluster's rows in the two tables. Only a change beyond chance is told."""
    from scipy.stats import chi2_contingency

    if not now.any():
        return
    old, new = before / before.sum(), now / now.sum()
    j = int(np.abs(new - old).argmax())
    counts = np.array([before, now])[:, before + now > 0]
    if abs(new[j] - old[j]) >= LEAST_SHIFT and chi2_contingency(counts).pvalue < SHIFT_P:
        yield (
            f"The clusters' shares have shifted: {quoted(names[j])} has {new[j]:.0%} of these "
            f"rows, against {old[j]:.0%} of the first table's."
        )
