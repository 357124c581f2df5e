"""Components that have shrunk on to a few rows, which inflates the likelihood."""

from typing import Protocol

import numpy as np

from algorithms.engine.arrays import Bools, Floats, Ints
from algorithms.mixture.covariance import CovarianceModel
from algorithms.mixture.floor import directions_on_floor
from algorithms.mixture.gaussians import Gaussians


class AnyEM(Protocol):
    n: int
    covariance: CovarianceModel
    floor: Floats

    def from_labels(self, labels: Ints, k: int) -> Gaussians: ...


def collapsed(em: AnyEM, model: Gaussians) -> Bools:
    """Which components have too few rows, or are flat in a direction where the data is not."""
    k, d = model.means.shape
    if k == 1 or d == 0:
        return np.zeros(k, bool)
    on_floor = directions_on_floor(model.covariances, em.floor)
    excused = _flat_directions(em) if on_floor.any() else 0
    too_few_rows = np.rint(model.weights * em.n) < em.covariance.fewest_rows(d - excused)
    return too_few_rows | (on_floor > excused)


def _flat_directions(em: AnyEM) -> int:
    """A constant or repeated column flattens every component, through no fault of theirs."""
    whole = em.from_labels(np.zeros(em.n, np.int64), 1)
    return int(directions_on_floor(whole.covariances, em.floor)[0])
