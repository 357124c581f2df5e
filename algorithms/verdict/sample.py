"""The rows that the verdict and the recommendation look at.

They depend on the table's values alone: not on their order, their units, or a seed.
"""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from algorithms.engine.arrays import Bools, Floats, Ints
from algorithms.mixed.rows import GAP, MixedRows
from algorithms.verdict.columns import distinct_columns, linked_columns, telling_columns
from algorithms.verdict.donors import completed
from algorithms.verdict.outliers import find_outliers
from algorithms.verdict.projection import Projection, principal_axes, reduced
from algorithms.verdict.repeats import rows_that_count
from algorithms.verdict.rounding import spread_rounded
from algorithms.verdict.thresholds import THRESHOLDS


@dataclass(frozen=True)
class Sample:
    projection: Projection
    idle: Ints  # columns left out as noise, counting the numbers and then the categories
    linked: bool  # whether any column depends on another
    blur: Floats  # for each projected number, the variance that rounding hides
    counted: Ints  # all of the table's rows that count, in the order that they are drawn

    positions: Ints  # of the sampled rows in the table; outliers are not among them
    rows: MixedRows  # the same rows, projected
    points: Floats  # the same, with indicators for categories and no gaps, to measure distances
    smooth: Floats  # the same, with rounding undone, to measure density

    def take(self, kept: Ints | Bools) -> Self:
        rows, points, smooth = self.rows.take(kept), self.points[kept], self.smooth[kept]
        return replace(
            self, positions=self.positions[kept], rows=rows, points=points, smooth=smooth
        )


def draw_sample(table: MixedRows) -> Sample | None:
    """None if no column varies."""
    numbers, categories = distinct_columns(table)
    if len(numbers) + len(categories) == 0:
        return None
    draw = _Draw(table, numbers, categories)
    linked = linked_columns(draw.smooth, draw.indicators, draw.rows.column_of_level)
    telling = telling_columns(draw.smooth, linked)
    idle = np.sort(np.append(numbers, table.numbers.shape[1] + categories)[~telling])
    if len(idle):  # Drawn afresh, so that idle columns do not even decide the order of the rows.
        of_numbers, of_categories = np.split(telling, [len(numbers)])
        draw = _Draw(table, numbers[of_numbers], categories[of_categories])
    return draw.as_sample(idle, bool(linked.any()))


class _Draw:
    """Rows of some of a table's columns, in one unit, with stand-ins for their gaps."""

    def __init__(self, table: MixedRows, numbers: Ints, categories: Ints) -> None:
        self.counted = rows_that_count(table.keeping(numbers, categories))
        self.positions, self.rng = self.counted[: THRESHOLDS.sample_rows], np.random.default_rng(0)
        self.drawn = table.take(self.positions)
        self.rows = rows = self.drawn.keeping(numbers, categories)
        origin, unit = _origin_and_unit(rows)
        self.exact = completed((rows.numbers - origin) / unit)
        self.smooth = spread_rounded(self.exact, self.rng)
        known = rows.codes[:, rows.column_of_level] != GAP
        self.indicators = completed(np.where(known, rows.indicators().toarray(), np.nan))
        shape, axes = (table.numbers.shape[1], len(table.levels)), principal_axes(self.exact)
        self.projection = Projection(shape, numbers, categories, origin, unit, axes)

    def as_sample(self, idle: Ints, linked: bool) -> Sample | None:
        # One indicator of each category is implied by the others, which stand in for it.
        free = self.indicators[:, np.diff(self.rows.column_of_level, prepend=-1) == 0]
        smooth = np.hstack([self.smooth, np.sqrt(2) * spread_rounded(free, self.rng)])
        varying = np.ptp(smooth, axis=0) > 0  # A rare value may have missed the sample.
        if not varying.any():
            return None
        smooth = reduced(smooth[:, varying])
        inliers = ~find_outliers(smooth)
        finest = THRESHOLDS.resolution * smooth[inliers].std(axis=0)
        smooth += self.rng.normal(size=smooth.shape) * finest
        points = reduced(np.hstack([self.exact, self.indicators]))
        rows = self.positions, self.projection.of(self.drawn), points, smooth
        blur = self._blur(inliers)
        return Sample(self.projection, idle, linked, blur, self.counted, *rows).take(inliers)

    def _blur(self, inliers: Bools) -> Floats:
        blur = np.mean((self.smooth - self.exact)[inliers] ** 2, axis=0)
        blur += (THRESHOLDS.resolution * self.exact[inliers].std(axis=0)) ** 2
        return blur if self.projection.axes is None else blur @ self.projection.axes**2


def _origin_and_unit(rows: MixedRows) -> tuple[Floats, float]:
    """One unit for all the numbers, which keeps their ratios and makes the typical spread 1."""
    low = np.nan_to_num(np.fmin.reduce(rows.numbers, axis=0))
    extent = float(np.fmax.reduce(rows.numbers - low, axis=None, initial=0)) or 1.0
    means, variances = replace(rows, numbers=(rows.numbers - low) / extent).number_moments()
    spread = float(np.sqrt(variances.mean())) if len(variances) else 1.0
    return low + means * extent, extent * spread or 1.0
