"""Is there a valley between two groups of rows along a line, and how strong is the evidence?"""

from typing import NamedTuple

import numpy as np

from algorithms.engine.arrays import Floats
from algorithms.verdict.unimodal import TwoGaussians, unimodal_log_likelihood

SHALLOWEST = 0.85
"""A floor any higher than this share of the lower peak is no valley."""
GAP_FLOOR = 0.1
"""A floor this low is a gap: that of two equal Gaussians about five standard deviations apart."""


class Valley(NamedTuple):
    floor: float
    """The least density between the peaks, as a share of the lower peak."""
    dip: float
    """The log-likelihood that two Gaussians lose when their valley is levelled."""
    shape: float
    """The log-likelihood by which two Gaussians beat the best unimodal density."""

    @property
    def is_gap(self) -> bool:
        return self.floor < GAP_FLOOR

    @property
    def evidence(self) -> float:
        """Shape counts only by its logarithm: one odd mode fits badly too, more so with n."""
        return self.dip + float(np.sign(self.shape) * np.log1p(abs(self.shape)))


NO_VALLEY = Valley(1.0, -np.inf, -np.inf)


def find_valley(first: Floats, second: Floats, between: Floats) -> Valley:
    """Weigh the positions of two groups, centred near 0 and 1, and of other rows between them."""
    if not np.median(first) < np.median(second):
        return NO_VALLEY
    positions = np.concatenate([first, second, between])
    in_second = np.concatenate([np.zeros(len(first)), np.ones(len(second)), between > 0.5])
    gaussians = TwoGaussians.fit(positions, in_second.astype(float))

    grid = np.unique(
        gaussians.means + np.linspace(-4, 4, 65)[:, None] * np.sqrt(gaussians.variances)
    )
    density = np.exp(gaussians.log_density(grid))
    rim = np.minimum(np.maximum.accumulate(density), np.maximum.accumulate(density[::-1])[::-1])
    floor = float((density / rim).min())
    if floor > SHALLOWEST:
        return NO_VALLEY

    def loss_if_only_peak(peak: float) -> float:
        log_ratio = np.log(density / _nearest_unimodal(grid, density, peak))
        return float(np.interp(positions, grid, log_ratio, left=0, right=0).sum())

    shape = gaussians.log_density(positions).sum() - unimodal_log_likelihood(positions)
    return Valley(floor, min(map(loss_if_only_peak, gaussians.means)), float(shape))


def _nearest_unimodal(grid: Floats, density: Floats, peak: float) -> Floats:
    """The nearest density that only rises up to `peak` and only falls after it."""
    from scipy.optimize import isotonic_regression

    widths, top = np.gradient(grid), grid.searchsorted(peak)
    rising = isotonic_regression(density[:top], weights=widths[:top])
    falling = isotonic_regression(density[top:], weights=widths[top:], increasing=False)
    return np.append(rising.x, falling.x)
