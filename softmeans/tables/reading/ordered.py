"""Columns of words that have an order, as numbers from 1."""

from collections import defaultdict
from collections.abc import Sequence

import pandas as pd

from softmeans.tables.reading.ratings import in_order, plainly, scale_of

MOST_STEPS = 14
MOST_STRAYS, STRAY_SHARE = 3, 0.1


def rating_orders(frame: pd.DataFrame) -> dict[str, tuple[str, ...]]:
    """Of the columns that share a scale with another. A lone one more often names a category."""
    families: dict[str, dict[str, dict[str, float]]] = defaultdict(dict)
    for name in [str(name) for name, dtype in frame.dtypes.items() if dtype == "str"]:
        if frame[name].head(1000).nunique() <= 2 * MOST_STEPS and (scale := _scale_in(frame[name])):
            families[scale[0]][name] = scale[1]
    if sum(map(len, families.values())) < 2:
        return {}
    orders = {family: in_order(list(columns.values())) for family, columns in families.items()}
    return {name: orders[family] for family, columns in families.items() for name in columns}


def _scale_in(cells: pd.Series) -> tuple[str, dict[str, float]] | None:
    """A few stray answers do not spoil it."""
    shares = cells.value_counts(normalize=True)
    for count in range(len(shares), max(len(shares) - MOST_STRAYS, 2) - 1, -1):
        if shares[count:].sum() <= STRAY_SHARE and (scale := scale_of(shares.index[:count])):
            return scale
    return None


def likely_order(cells: pd.Series) -> tuple[str, ...]:
    """That of a rating scale, if it is one, and otherwise the alphabet's."""
    words = cells.dropna().astype("str").unique().tolist()
    return in_order([scale[1]]) if (scale := scale_of(words)) else tuple(sorted(words))


def ranks_in(cells: pd.Series, order: Sequence[str]) -> pd.Series:
    """A word that is not in the order is a gap."""
    rank = {plainly(word): place for place, word in enumerate(order, start=1) if word}
    text = cells.astype("str")
    return text.map({word: rank.get(plainly(word)) for word in text.dropna().unique()}).astype(
        float
    )
