"""A run of Lloyd's algorithm of which only the end matters, as in a search."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import reduce

from algorithms.engine.arrays import Floats, Ints
from algorithms.engine.distances import own_distances
from algorithms.engine.parallel import bursts
from algorithms.engine.rows import WeightedRows
from algorithms.kmeans.lloyd import compiled_lloyd


@dataclass(frozen=True)
class Descent:
    start: Floats
    centers: Floats
    labels: Ints
    inertia: float

    def beats(self, other: "Descent") -> bool:
        """Whether J is lower by more than rounding, which must not choose between equals."""
        return self.inertia < other.inertia * (1 - 1e-9)


def descend(rows: WeightedRows, start: Floats, max_iter: int) -> Descent:
    run = rows.begin(start)
    for rounds in bursts(max_iter, work_each=len(rows.X) * start.size):
        if compiled_lloyd(run, rounds.stop - rounds.start, 0.0):
            break
    labels = rows.labels_in(run)
    errors = rows.weigh(own_distances(rows.X, run.centers, labels))
    return Descent(start, run.centers, labels, float(errors.sum()))


def best_of(descents: Iterable[Descent]) -> Descent:
    return reduce(lambda best, other: other if other.beats(best) else best, descents)
