"""When EM stops, and which of its steps are kept."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

from algorithms.engine.arrays import Floats
from algorithms.engine.parallel import Progress

STEP_BYTES = 32 * 2**20
"""Once a run's steps hold this much, each new step takes the place of the last."""


class Scored(Protocol):
    @property
    def log_likelihood(self) -> float: ...
    @property
    def covariances(self) -> Floats: ...


Step = TypeVar("Step", bound=Scored)


@dataclass(frozen=True)
class EMRun(Generic[Step]):
    steps: tuple[Step, ...]
    converged: bool

    @property
    def last(self) -> Step:
        return self.steps[-1]


def converge(
    iterations: Iterator[Step], max_iter: int, least_gain: float, progress: Progress | None = None
) -> EMRun[Step]:
    steps = [next(iterations)]
    most_steps = max(2, STEP_BYTES // (steps[0].covariances.nbytes or 1))
    greatest = 0.0
    for done, step in zip(range(max_iter), iterations, strict=False):
        gain = step.log_likelihood - steps[-1].log_likelihood
        if progress:
            greatest = max(greatest, gain)
            progress(max(done / max_iter, _part_done(greatest, gain, least_gain)))
        steps[min(len(steps), most_steps - 1) :] = [step]
        if abs(gain) < least_gain:
            return EMRun(tuple(steps), converged=True)
    return EMRun(tuple(steps), converged=False)


def _part_done(greatest: float, gain: float, least: float) -> float:
    """Gains shrink by about one factor each round, and ever more slowly towards the end."""
    if not 0 < least < gain < greatest:
        return 0.0
    return (math.log(greatest / gain) / math.log(greatest / least)) ** 3
