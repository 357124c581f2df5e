"""Expectation-maximisation for a mixture of Gaussians.

The E-step shares each row among the components and returns their moments. The M-step turns the
moments into the likeliest parameters. Neither can lower the log-likelihood.
"""

from dataclasses import dataclass

import numpy as np

from algorithms.arrays import Bools, Floats, Ints
from algorithms.compiled import em_steps
from algorithms.compiled.lanes import WIDTH
from algorithms.compiled.tiles import to_tiles
from algorithms.covariance import Shape, directions_on_floor, raise_to_floor
from algorithms.gaussians import Gaussians, Whitened
from algorithms.parallel import Progress, parallel_map, split

STEP_BYTES = 32 * 2**20
"""Once a run's steps hold this much, each new step takes the place of the last."""


@dataclass(frozen=True)
class MixtureStep(Gaussians):
    """The parameters after one iteration, and their log-likelihood."""

    log_likelihood: float


@dataclass(frozen=True)
class Run:
    steps: tuple[MixtureStep, ...]
    converged: bool

    @property
    def last(self) -> MixtureStep:
        return self.steps[-1]


class EM:
    """EM on one table, with one shape of covariance."""

    def __init__(self, X: Floats, shape: Shape, floor: Floats) -> None:
        self.X, self.tiles, self.shape = X, to_tiles(X), shape
        self.floor = np.full_like(floor, floor.mean()) if shape.isotropic else floor

    def run(
        self, model: Gaussians, max_iter: int, tol: float, progress: Progress | None = None
    ) -> Run:
        """Iterate until the log-likelihood gains less than `tol` a row."""
        most_steps = max(2, STEP_BYTES // model.covariances.nbytes)
        moments, step = self.e_step(model)
        steps = [step]
        for iteration in range(max_iter):
            if progress:
                progress(iteration / max_iter)
            moments, step = self.e_step(self.m_step(moments, step.means))
            gain = step.log_likelihood - steps[-1].log_likelihood
            steps[most_steps - 1 :] = []
            steps.append(step)
            if abs(gain) < tol * len(self.X):
                return Run(tuple(steps), converged=True)
        return Run(tuple(steps), converged=False)

    def e_step(self, model: Gaussians) -> tuple[Floats, MixtureStep]:
        whitened = Whitened.of(model, self.shape.diagonal)
        moments, log_likelihood = expected_moments(self.tiles, len(self.X), whitened)
        return moments, MixtureStep(model.weights, model.means, model.covariances, log_likelihood)

    def m_step(self, moments: Floats, about: Floats) -> Gaussians:
        k, d = about.shape
        weights, means, covariances = np.empty(k), about.copy(), np.zeros((k, d, d))
        em_steps.maximize(moments, *self.shape, weights, means, covariances)
        if not em_steps.clears_floor(covariances, self.floor, self.shape.diagonal):
            covariances = raise_to_floor(covariances, self.floor, self.shape.diagonal)
        return Gaussians(weights, means, covariances)

    def from_labels(self, labels: Ints, k: int) -> Gaussians:
        """The M-step for responsibilities of 0 and 1."""
        d = self.X.shape[1]
        moments, about = np.zeros((k, d + 1, d + 1)), np.tile(self.X[0], (k, 1))
        for j in range(k):
            rows = self.X.compress(labels == j, axis=0)
            if len(rows):  # A lone Gaussian is responsible for all of its rows.
                about[j] = rows[0]
                lone = Whitened(
                    about[j : j + 1], np.zeros((1, d, d)), np.zeros(1), self.shape.diagonal
                )
                moments[j] = expected_moments(to_tiles(rows), len(rows), lone)[0][0]
        return self.m_step(moments, about)

    def collapsed(self, model: Gaussians) -> Bools:
        """Which components have too few rows, or are flat in a direction where the data is not."""
        n, d = self.X.shape
        if len(model.weights) == 1:
            return np.array([False])
        on_floor = directions_on_floor(model.covariances, self.floor, self.shape.diagonal)
        excused = self._flat_directions() if on_floor.any() else 0
        starved = np.rint(model.weights * n) < self.shape.fewest_rows(d - excused)
        return starved | (on_floor > excused)

    def _flat_directions(self) -> int:
        """A constant or repeated column flattens every component, through no fault of theirs."""
        whole = self.from_labels(np.zeros(len(self.X), np.int64), 1)
        return int(directions_on_floor(whole.covariances, self.floor, self.shape.diagonal)[0])


def expected_moments(tiles: Floats, n: int, model: Whitened) -> tuple[Floats, float]:
    """Each component's moments about its mean, and the log-likelihood, for n tiled rows."""
    k, d = model.means.shape

    def expect(part: tuple[int, int]) -> tuple[Floats, float]:
        start, stop = part
        moments = np.zeros((k, d + 1, d + 1))
        return moments, em_steps.expect(tiles[start:stop], n - start * WIDTH, *model, moments)

    parts = split(len(tiles), n * model.work_per_row(), least=64 + d)
    moments, log_likelihoods = zip(*parallel_map(expect, parts), strict=True)
    return sum(moments[1:], moments[0]), sum(log_likelihoods)
