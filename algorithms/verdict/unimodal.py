"""Rival accounts of the rows along one line: two Gaussians, or a density with one mode."""

from typing import NamedTuple

import numpy as np

from algorithms.engine.arrays import Floats

EM_ITERATIONS = 20
MARGINS = np.array([0.01, 0.03, 0.1, 0.3, 1, 10])
"""How far beyond the outermost row a density may end, as a share of the rows' range."""


class TwoGaussians(NamedTuple):
    weights: Floats
    means: Floats
    variances: Floats

    @classmethod
    def fit(cls, positions: Floats, in_second: Floats) -> "TwoGaussians":
        """EM from the given responsibilities."""
        n = len(positions)
        shares = np.array([1 - in_second, in_second])
        for _ in range(EM_ITERATIONS):
            rows = shares.sum(axis=1) + 1e-9
            means = shares @ positions / rows
            scatter = (shares * (positions - means[:, None]) ** 2).sum(axis=1)
            # Half a row of the pooled variance keeps each from collapsing on to a point.
            gaussians = cls(
                rows / n, means, (scatter + scatter.sum() / n / 2) / (rows + 0.5) + 1e-12
            )
            each = gaussians._log_each(positions)
            shares = np.exp(each - np.logaddexp(*each))
        return gaussians

    def log_density(self, positions: Floats) -> Floats:
        return np.logaddexp(*self._log_each(positions))

    def _log_each(self, positions: Floats) -> Floats:
        weights, means, variances = (field[:, None] for field in self)
        heights = np.log(weights / np.sqrt(2 * np.pi * variances))
        return heights - (positions - means) ** 2 / (2 * variances)


def nearest_unimodal(grid: Floats, density: Floats, peak: float) -> Floats:
    """The nearest density that only rises up to `peak` and only falls after it."""
    from scipy.optimize import isotonic_regression

    widths, top = np.gradient(grid), grid.searchsorted(peak)
    rising = isotonic_regression(density[:top], weights=widths[:top])
    falling = isotonic_regression(density[top:], weights=widths[top:], increasing=False)
    return np.append(rising.x, falling.x)


def unimodal_log_likelihood(positions: Floats) -> float:
    """The best that a flat, a skewed or a heavy-tailed density can do."""
    n, extent = len(positions), np.ptp(positions)
    unit = (positions - positions.min()) / extent
    margins = np.append(0.5 / n, MARGINS)[:, None]
    uniform = 0.0
    best = max(uniform, _beta(unit, margins), _lognormal(unit, margins), _student(unit))
    return best - n * np.log(extent)


def _beta(unit: Floats, margins: Floats) -> float:
    """Bounded densities, from flat to bell-shaped to exponential, for each pair of end points."""
    from scipy.special import betaln

    width = 1 + margins + margins.T
    mean = (unit.mean() + margins) / width
    total = mean * (1 - mean) * width**2 / unit.var() - 1
    # An exponent below 1 would pile rows up at an end, which is a second mode.
    a, b = np.maximum(mean * total, 1), np.maximum((1 - mean) * total, 1)
    from_low = np.log(unit + margins).sum(axis=1)[:, None]
    from_high = np.log(1 - unit + margins).sum(axis=1)[None, :]
    log_norm = (a + b - 1) * np.log(width) + betaln(a, b)
    return float(((a - 1) * from_low + (b - 1) * from_high - len(unit) * log_norm).max())


def _lognormal(unit: Floats, margins: Floats) -> float:
    """Densities with one long tail, to the right or to the left."""
    logs = np.log(np.vstack([unit + margins, 1 - unit + margins]))
    normal = -len(unit) / 2 * np.log(2 * np.pi * np.e * logs.var(axis=1))
    return float((normal - logs.sum(axis=1)).max())


def _student(unit: Floats) -> float:
    """Two long tails: Student's t with 3 degrees of freedom, fitted by EM."""
    center, variance = np.median(unit), unit.var()
    for _ in range(EM_ITERATIONS // 2):
        weights = 4 / (3 + (unit - center) ** 2 / variance)
        center = weights @ unit / weights.sum()
        variance = weights @ (unit - center) ** 2 / weights.sum() + 1e-12
    height = np.log(2 / np.pi / np.sqrt(3 * variance))
    return float((height - 2 * np.log1p((unit - center) ** 2 / (3 * variance))).sum())
