"""Components that have shrunk on to a few rows, which inflates the likelihood."""

import numpy as np

from algorithms.engine.arrays import Bools
from algorithms.mixture.covariance import directions_on_floor
from algorithms.mixture.em import EM
from algorithms.mixture.gaussians import Gaussians


def collapsed(em: EM, model: Gaussians) -> Bools:
    """Which components have too few rows, or are flat in a direction where the data is not."""
    n, d = em.X.shape
    if len(model.weights) == 1:
        return np.array([False])
    on_floor = directions_on_floor(model.covariances, em.floor, em.covariance.diagonal)
    excused = _flat_directions(em) if on_floor.any() else 0
    too_few_rows = np.rint(model.weights * n) < em.covariance.fewest_rows(d - excused)
    return too_few_rows | (on_floor > excused)


def _flat_directions(em: EM) -> int:
    """A constant or repeated column flattens every component, through no fault of theirs."""
    whole = em.from_labels(np.zeros(len(em.X), np.int64), 1)
    return int(directions_on_floor(whole.covariances, em.floor, em.covariance.diagonal)[0])
