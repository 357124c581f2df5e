"""Is there a valley between two groups of rows along a line, and how strong is the evidence?"""

from typing import NamedTuple

import numpy as np

from algorithms.arrays import Floats
from algorithms.choosing.humps import TwoBells, one_hump_log_likelihood

SHALLOWEST = 0.85
"""A floor any higher than this share of the lower peak is no valley."""
GAP_FLOOR = 0.1
"""A floor this low is a gap: that of two equal bells about five standard deviations apart."""


class Valley(NamedTuple):
    floor: float
    """The least density between the peaks, as a share of the lower peak."""
    dip: float
    """The log-likelihood that two bells lose when their valley is levelled."""
    shape: float
    """The log-likelihood by which two bells beat the best single hump."""

    @property
    def is_gap(self) -> bool:
        return self.floor < GAP_FLOOR

    @property
    def evidence(self) -> float:
        """Shape counts only by its logarithm: an odd hump fits badly too, and more so with n."""
        return self.dip + float(np.sign(self.shape) * np.log1p(abs(self.shape)))


NO_VALLEY = Valley(1.0, -np.inf, -np.inf)


def find_valley(first: Floats, second: Floats, between: Floats) -> Valley:
    """Weigh the positions of two groups, centred near 0 and 1, and of other rows between them."""
    if not np.median(first) < np.median(second):
        return NO_VALLEY
    positions = np.concatenate([first, second, between])
    in_second = np.concatenate([np.zeros(len(first)), np.ones(len(second)), between > 0.5])
    bells = TwoBells.fit(positions, in_second.astype(float))

    grid = np.unique(bells.means + np.linspace(-4, 4, 65)[:, None] * np.sqrt(bells.variances))
    density = np.exp(bells.log_density(grid))
    rim = np.minimum(np.maximum.accumulate(density), np.maximum.accumulate(density[::-1])[::-1])
    floor = float((density / rim).min())
    if floor > SHALLOWEST:
        return NO_VALLEY

    def loss_if_only_peak(peak: float) -> float:
        log_ratio = np.log(density / _levelled(grid, density, peak))
        return float(np.interp(positions, grid, log_ratio, left=0, right=0).sum())

    shape = bells.log_density(positions).sum() - one_hump_log_likelihood(positions)
    return Valley(floor, min(map(loss_if_only_peak, bells.means)), float(shape))


def _levelled(grid: Floats, density: Floats, peak: float) -> Floats:
    """The nearest density that only rises up to `peak` and only falls after it."""
    widths, top = np.gradient(grid), grid.searchsorted(peak)
    after = _rising(density[top:][::-1], widths[top:][::-1])[::-1]
    return np.append(_rising(density[:top], widths[:top]), after)


def _rising(heights: Floats, widths: Floats) -> Floats:
    """Pool adjacent cells wherever the height falls, keeping their total mass."""
    pools: list[tuple[float, float, int]] = []
    for mass, width in zip((heights * widths).tolist(), widths.tolist(), strict=True):
        cells = 1
        while pools and pools[-1][0] / pools[-1][1] > mass / width:
            last_mass, last_width, last_cells = pools.pop()
            mass, width, cells = mass + last_mass, width + last_width, cells + last_cells
        pools.append((mass, width, cells))
    return np.repeat([mass / width for mass, width, _ in pools], [cells for *_, cells in pools])
