"""Each column summed up by cluster: a mean for a number, and a share for each level."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from algorithms.engine.parallel import heartbeat
from softmeans.results.analysis import Analysis
from softmeans.results.describing.columns import Column, describing_columns
from softmeans.results.describing.notation import Notation, notation_for
from softmeans.results.describing.separation import separation
from softmeans.results.methods import Fit
from softmeans.tables.features import Feature

NO = {"0", "no", "false", "n"}  # beside one other level, this one goes without saying


class Figures(NamedTuple):
    """Arrays have an entry for each cluster, NaN if it has no value, and then one for them all."""

    means: np.ndarray
    sds: np.ndarray
    offsets: np.ndarray  # from the overall mean in overall sds, after any log or cap
    counts: np.ndarray


@dataclass(frozen=True, eq=False)
class Measure:
    column: str
    level: str | None
    kind: str  # "share" for a level, or else the column's
    figures: Figures
    notation: Notation
    separation: float  # of the whole column
    clustered: bool

    @property
    def heading(self) -> str:
        return self.column if self.level is None else f"{self.column} = {self.level}"

    @property
    def texts(self) -> list[str]:
        """The only way in which its means are ever written."""
        return [self.notation(mean) for mean in self.figures.means]


_known: WeakKeyDictionary[Fit, tuple[Measure, ...]] = WeakKeyDictionary()


def measures_of(analysis: Analysis) -> tuple[Measure, ...]:
    """The columns that separate the clusters most come first."""
    if analysis.fit not in _known:
        features = {feature.column: feature for feature in analysis.prepared.features}
        sizes, found = analysis.sizes, list[Measure]()
        for column in describing_columns(analysis):
            heartbeat()
            feature, apart = features.get(column.name), separation(column, sizes)
            for level, figures in _lines(column, feature, analysis.k):
                kind = column.kind if level is None else "share"
                notation = notation_for(kind, figures.means, figures.sds[-1])
                found.append(
                    Measure(column.name, level, kind, figures, notation, apart, bool(feature))
                )
        _known[analysis.fit] = tuple(sorted(found, key=lambda measure: -measure.separation))
    return _known[analysis.fit]


def _lines(column: Column, feature: Feature | None, k: int) -> Iterator[tuple[str | None, Figures]]:
    values, labels = column.values, column.labels
    if column.kind == "category":
        for place, level in enumerate(column.levels):
            if len(column.levels) != 2 or level.lower() not in NO or place:
                yield level, _figures((values == place).astype(float), labels, k)
    elif column.kind == "circular":
        yield None, _circular_figures(column, k)
    elif feature and (feature.log or feature.fences):
        as_clustered = feature.capped(feature.log.apply(values) if feature.log else values)
        plain, offsets = _figures(values, labels, k), _figures(as_clustered, labels, k).offsets
        # A few huge values can put a mean on the other side, and then neither side is claimed.
        yield None, plain._replace(offsets=np.where(offsets * plain.offsets > 0, offsets, 0))
    else:
        yield None, _figures(values, labels, k)


def _figures(values: np.ndarray, labels: np.ndarray, k: int) -> Figures:
    origin, unit = values.min(), np.ptp(values) or 1  # which keep the squares in range
    scaled = (values - origin) / unit
    sums = np.array([np.bincount(labels, w, k) for w in (None, scaled, scaled**2)], float)
    counts, *powers = np.column_stack([sums, sums.sum(axis=1)])
    means, squares = powers / np.where(counts, counts, np.nan)
    sds = np.sqrt(np.maximum(squares - means**2, 0))
    offsets = np.nan_to_num((means - means[-1]) / (sds[-1] or 1))
    return Figures(origin + means * unit, sds * unit, offsets, counts)


def _circular_figures(column: Column, k: int) -> Figures:
    """The mean direction. Its offset has no sign, and it has no sd."""
    angles = 2 * np.pi * column.values / column.turn
    cos, sin = (_figures(side(angles), column.labels, k) for side in (np.cos, np.sin))
    means = (np.arctan2(sin.means, cos.means) / (2 * np.pi) * column.turn).round(10) % column.turn
    apart = np.hypot(cos.means - cos.means[-1], sin.means - sin.means[-1])
    offsets = np.nan_to_num(apart / (np.hypot(cos.sds[-1], sin.sds[-1]) or 1))
    return Figures(means, np.zeros(k + 1), offsets, cos.counts)
