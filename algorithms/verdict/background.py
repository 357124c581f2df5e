"""Components that only hold the rows strewn between the groups, and would link them all."""

import numpy as np

from algorithms.engine.arrays import Bools
from algorithms.engine.spreads import as_matrices
from algorithms.mixture.gaussians import Gaussians
from algorithms.verdict.thresholds import THRESHOLDS


def find_background(model: Gaussians) -> Bools:
    """Those that have two or more far denser components, well apart, within three sds."""
    covariances = as_matrices(model.covariances)
    lines = model.means[None] - model.means[:, None]
    apart = (lines * np.linalg.solve(covariances, lines.mT).mT).sum(axis=2)
    peaks = np.log(model.weights) - np.linalg.slogdet(covariances)[1] / 2
    holds = (apart < 3**2) & (peaks - peaks[:, None] > np.log(THRESHOLDS.background_sparsity))
    distinct = np.minimum(apart, apart.T) > THRESHOLDS.background_apart**2
    background = np.array([distinct[np.ix_(held, held)].any() for held in holds])
    background = peaks <= peaks[background].max(initial=-np.inf) + 1  # It may take several.
    return background & (model.weights[background].sum() < THRESHOLDS.background_share)
