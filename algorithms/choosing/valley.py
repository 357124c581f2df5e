"""Is there a valley between two components, or are they parts of one cluster?"""

import numpy as np

from algorithms.arrays import Floats
from algorithms.choosing.humps import TwoBells, one_hump_log_likelihood
from algorithms.choosing.projection import held_out_positions


def valley_evidence(A: Floats, B: Floats) -> tuple[float, float]:
    """The log-likelihood by which two humps beat one, and the valley's height below the peaks."""
    a, b, _ = held_out_positions(A, B, A[:0])
    if np.median(b) <= np.median(a):
        return -np.inf, 1.0
    positions = np.append(a, b)
    bells = TwoBells.fit(positions, np.append(np.zeros(len(a)), np.ones(len(b))))
    density = np.exp(bells.log_density(np.linspace(bells.means[0], bells.means[1], 64))) + 1e-300
    rim = np.minimum(np.maximum.accumulate(density), np.maximum.accumulate(density[::-1])[::-1])
    height = float((density / rim).min())
    lead = bells.log_density(positions).sum() - one_hump_log_likelihood(positions)
    return (lead - 1 if height < 0.75 else min(lead, 0) - 1), height
