"""The rows that a search works on: all of a small table, a weighted sample of a large one."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from algorithms.arrays import Floats, Ints
from algorithms.compiled.half_steps import State, settle
from algorithms.compiled.lanes import WIDTH
from algorithms.compiled.tiles import to_tiles
from algorithms.distances import own_distances, two_nearest
from algorithms.parallel import TASK_WORK, heartbeat


@dataclass(frozen=True)
class Descent:
    """Where a run of Lloyd's algorithm began and ended, with no steps in between."""

    start: Floats
    centers: Floats
    labels: Ints
    inertia: float

    def beats(self, other: "Descent") -> bool:
        """Whether J is lower by more than rounding, which must not choose between equals."""
        return self.inertia < other.inertia * (1 - 1e-9)


@dataclass(frozen=True)
class Sample:
    X: Floats
    weights: Floats
    """How many of the table's rows each row stands for."""

    @classmethod
    def whole(cls, X: Floats) -> "Sample":
        return cls(X, np.ones(len(X)))

    @cached_property
    def tiles(self) -> Floats:
        return to_tiles(self.X)

    @cached_property
    def tiled_weights(self) -> Floats:
        """The rows that only fill out the last tile weigh nothing."""
        return np.append(self.weights, np.zeros(-len(self.X) % WIDTH)).reshape(-1, WIDTH)

    def descend(self, start: Floats, max_iter: int) -> Descent:
        """Lloyd's algorithm for a search, which makes thousands of runs and watches none."""
        state = State.start(self.X, self.weights, start)
        burst = 1 + 100 * TASK_WORK // (len(self.X) * start.size)
        for done in range(0, max_iter, burst):
            heartbeat()
            if settle(state, min(burst, max_iter - done)):
                break
        errors = own_distances(self.X, state.centers, state.labels)
        J = float(np.einsum("i,i", self.weights, errors))
        return Descent(start, state.centers, state.labels, J)


def coreset(X: Floats, rough_centers: Floats, size: int, rng: np.random.Generator) -> Sample:
    """About `size` weighted rows whose J estimates that of X, for any centres.

    Half the draws are shared equally among the rough clusters, and half go by squared distance
    from them. So a small far cluster is kept, whether or not the rough centres had found it.
    """
    labels, errors, _ = two_nearest(X, rough_centers)
    share = 1 / (len(rough_centers) * np.bincount(labels)[labels]) + errors / (errors.sum() or 1)
    chance = np.minimum(size * share / 2, 1)
    drawn = rng.random(len(X)) < chance
    return Sample(X[drawn], np.rint(1 / chance[drawn]))
