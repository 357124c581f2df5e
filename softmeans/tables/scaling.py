"""The two fitted maps between a column's own units and the units that distances are taken in."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from softmeans.tables.anomalies import is_constant
from softmeans.tables.recipe import Scaling

IQR_IN_SDS = 1.349  # of a normal distribution
LARGEST_LOG = 700  # the edge of a plot may lie anywhere, and must not overflow


@dataclass(frozen=True)
class Log:
    """A logarithm that is finite and invertible everywhere.

    For positive data it is log x, continued as a straight line below `knee`, where no fitted
    value lies. Data with zeros or negatives gets sign(x) · log(1 + |x| / knee).
    """

    knee: float
    signed: bool

    @classmethod
    def fit(cls, values: np.ndarray) -> Self:
        sizes = np.abs(values[values != 0])
        if not len(sizes):
            return cls(1.0, signed=True)
        if values.min() > 0:
            return cls(float(values.min()) / 2, signed=False)
        # Too low a knee would tear values on either side of zero into two false clusters.
        return cls(float(np.quantile(sizes, 0.5 if values.min() < 0 else 0.1)), signed=True)

    def apply(self, values: np.ndarray) -> np.ndarray:
        if self.signed:
            return np.sign(values) * np.log1p(np.abs(values) / self.knee)
        return np.log(np.maximum(values, self.knee)) + np.minimum(values / self.knee - 1, 0)

    def log_slope(self, values: np.ndarray) -> np.ndarray:
        """The logarithm of the derivative of `apply`."""
        return -np.log(self.knee + np.abs(values) if self.signed else np.maximum(values, self.knee))

    def undo(self, logs: np.ndarray) -> np.ndarray:
        if self.signed:
            return np.sign(logs) * np.expm1(np.minimum(np.abs(logs), LARGEST_LOG)) * self.knee
        bend = np.log(self.knee)
        return np.exp(logs.clip(bend, LARGEST_LOG)) + np.minimum(logs - bend, 0) * self.knee


@dataclass(frozen=True)
class Scale:
    """Fill the gaps, then take (value − center) / spread."""

    fill: float
    center: float = 0.0
    spread: float = 1.0
    constant: bool = False

    @classmethod
    def fit(cls, values: np.ndarray, scaling: Scaling, spread: float | None = None) -> Self:
        """Fitted to the values present, as filled ones would make the spread look smaller."""
        present = without_gaps(values)
        median = float(np.median(present)) if len(present) else 0.0
        constant = is_constant(present)
        if scaling == "none":
            return cls(median, constant=constant)
        if constant:
            return cls(median, median, constant=True)
        if scaling == "robust":
            return cls(median, median, spread or _iqr(present))
        return cls(median, float(present.mean()), spread or _sd(present))

    def apply(self, values: np.ndarray) -> np.ndarray:
        filled = np.where(np.isnan(values) | self.constant, self.fill, values)
        filled -= self.center
        filled /= self.spread
        return filled


def without_gaps(values: np.ndarray) -> np.ndarray:
    gaps = np.isnan(values)
    return values[~gaps] if gaps.any() else values


def _sd(values: np.ndarray) -> float:
    unit = np.ptp(values)  # keeps the squares of very large or small numbers in range
    return float(np.std(values / unit) * unit)


def _iqr(values: np.ndarray) -> float:
    quartiles = np.quantile(values, [0.25, 0.75])
    return IQR_IN_SDS * _sd(values) if is_constant(quartiles) else float(np.ptp(quartiles))
