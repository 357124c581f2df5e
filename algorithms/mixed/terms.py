"""One row's way to its responsibilities, term by term."""

from typing import NamedTuple

import numpy as np

from algorithms.engine.arrays import Floats
from algorithms.engine.spreads import is_compact, of_columns
from algorithms.mixed.model import MixedMixture
from algorithms.mixed.rows import MixedRows


class Terms(NamedTuple):
    """For each component. The row's gaps are left out of them all."""

    distances: Floats  # D² = (x − μ)ᵀ·Σ⁻¹·(x − μ)
    log_volumes: Floats  # log √det(2π·Σ)
    log_levels: Floats  # of the product of its categories' shares
    log_joint: Floats  # log(π·exp(−D² / 2) / volume·levels)

    @property
    def log_density(self) -> float:
        return float(np.logaddexp.reduce(self.log_joint))

    @property
    def responsibilities(self) -> Floats:
        return np.exp(self.log_joint - self.log_density)


def terms_of(row: MixedRows, model: MixedMixture) -> Terms:
    known = np.flatnonzero(~np.isnan(row.numbers[0]))
    offsets = (row.numbers - model.means)[:, known, None]
    covariances = of_columns(model.covariances, known)
    if is_compact(covariances):
        solved, log_volumes = (
            offsets / covariances.mT,
            np.log(2 * np.pi * covariances).sum((1, 2)) / 2,
        )
    else:
        solved = np.linalg.inv(covariances) @ offsets
        log_volumes = np.linalg.slogdet(2 * np.pi * covariances).logabsdet / 2
    distances = (offsets * solved).sum(axis=(1, 2))
    log_levels = np.log(model.shares) @ row.indicators().toarray()[0]
    log_joint = np.log(model.weights) - distances / 2 - log_volumes + log_levels
    return Terms(distances, log_volumes, log_levels, log_joint)
