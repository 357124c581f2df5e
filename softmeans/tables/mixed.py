"""Features as a mixture takes them: indicators folded back into categories, and gaps left open."""

from collections.abc import Sequence

import numpy as np

from algorithms.mixed.rows import GAP, MixedRows
from softmeans.tables.features import Feature
from softmeans.tables.scaling import Scale


def number_places(features: Sequence[Feature]) -> list[int]:
    return [j for j, feature in enumerate(features) if feature.level is None]


def indicator_places(features: Sequence[Feature]) -> dict[str, list[int]]:
    """By the name of the category."""
    places: dict[str, list[int]] = {}
    for j, feature in enumerate(features):
        if feature.level is not None:
            places.setdefault(feature.column, []).append(j)
    return places


def mixed_rows(X: np.ndarray, features: Sequence[Feature], scales: Sequence[Scale]) -> MixedRows:
    """X has NaN for its gaps. A level that the first table never had is a gap too."""
    categories = list(indicator_places(features).values())
    codes, levels = np.empty((len(X), len(categories)), np.int64), []
    for c, places in enumerate(categories):
        others = features[places[0]].others
        codes[:, c] = len(places) if others else GAP
        for code, j in enumerate(places):
            codes[X[:, j] * scales[j].spread + scales[j].center > 0.5, c] = code
        codes[np.isnan(X[:, places[0]]), c] = GAP
        levels.append(len(places) + others)
    numbers = X.take(np.array(number_places(features), int), axis=1) if categories else X
    return MixedRows(numbers, codes, tuple(levels))
