"""Is there a valley between two groups of rows along a line, and how strong is the evidence?"""

from typing import NamedTuple

import numpy as np

from algorithms.engine.arrays import Floats
from algorithms.verdict.thresholds import THRESHOLDS
from algorithms.verdict.unimodal import TwoGaussians, nearest_unimodal, unimodal_log_likelihood


class Valley(NamedTuple):
    floor: float
    """The least density between the peaks, as a share of the lower peak."""
    dip: float
    """The log-likelihood that two Gaussians lose when their valley is levelled."""
    shape: float
    """The log-likelihood by which two Gaussians beat the best unimodal density."""
    separation: float
    """Between the two groups' means, in standard deviations."""

    @property
    def is_gap(self) -> bool:
        return self.floor < THRESHOLDS.gap_floor

    @property
    def evidence(self) -> float:
        """Shape counts only by its logarithm: one odd mode fits badly too, more so with n."""
        return self.dip + float(np.sign(self.shape) * np.log1p(abs(self.shape)))


def find_valley(first: Floats, second: Floats) -> Valley:
    """Weigh the positions of two groups, centred near 0 and 1."""
    separation = (second.mean() - first.mean()) / np.sqrt((first.var() + second.var()) / 2 + 1e-300)
    no_valley = Valley(1.0, -np.inf, -np.inf, float(separation))
    if not np.median(first) < np.median(second):
        return no_valley
    positions = np.concatenate([first, second])
    in_second = np.arange(len(positions)) >= len(first)
    gaussians = TwoGaussians.fit(positions, in_second.astype(float))

    grid = np.unique(
        gaussians.means + np.linspace(-4, 4, 65)[:, None] * np.sqrt(gaussians.variances)
    )
    density = np.exp(gaussians.log_density(grid))
    rim = np.minimum(np.maximum.accumulate(density), np.maximum.accumulate(density[::-1])[::-1])
    floor = float((density / rim).min())
    if floor > THRESHOLDS.shallowest_valley:
        return no_valley

    def loss_if_only_peak(peak: float) -> float:
        log_ratio = np.log(density / nearest_unimodal(grid, density, peak))
        return float(np.interp(positions, grid, log_ratio, left=0, right=0).sum())

    shape = gaussians.log_density(positions).sum() - unimodal_log_likelihood(positions)
    return Valley(
        floor, min(map(loss_if_only_peak, gaussians.means)), float(shape), float(separation)
    )
