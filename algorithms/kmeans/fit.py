"""A run of Lloyd's algorithm that keeps every half-step, so that it can be played back."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from algorithms.engine.arrays import Floats, Ints, as_matrix, as_points
from algorithms.engine.distances import own_distances, two_nearest
from algorithms.engine.parallel import Progress
from algorithms.engine.rows import SharedHalfSteps, WeightedRows
from algorithms.kmeans.lloyd import lloyd

HalfStep = Literal["assign", "update"]


@dataclass(frozen=True)
class LloydStep:
    """The state after one half-step."""

    kind: HalfStep
    centers: Floats
    inertia: float
    switched: int
    precedence: Ints | None = None
    """In a renumbered fit, the centres in their first order, which settled the opening ties."""


@dataclass(frozen=True)
class KMeansFit:
    centers: Floats
    labels: Ints
    inertia: float
    converged: bool
    steps: tuple[LloydStep, ...]

    def renumbered(self, order: Ints) -> "KMeansFit":
        """The same fit, with cluster order[j] now called j."""
        new_number = np.argsort(order)
        first, *rest = (replace(step, centers=step.centers[order]) for step in self.steps)
        precedence = new_number if first.precedence is None else new_number[first.precedence]
        steps = (replace(first, precedence=precedence), *rest)
        return replace(
            self, centers=self.centers[order], labels=new_number[self.labels], steps=steps
        )

    def scaled(self, unit: float) -> "KMeansFit":
        """The same fit, of rows `unit` times as large."""
        steps = tuple(
            replace(step, centers=step.centers * unit, inertia=step.inertia * unit**2)
            for step in self.steps
        )
        return replace(self, centers=self.centers * unit, inertia=steps[-1].inertia, steps=steps)


def fit_from(rows: WeightedRows, start: Floats, max_iter: int, progress: Progress) -> KMeansFit:
    """One run from the given centres. It ends on an assignment, even if it is cut short."""
    run = _Recording(rows, start, lambda rounds: progress(rounds / max_iter))
    converged = lloyd(run, max_iter, tol=0.0) or run.assign() == 0
    centers, labels = run.half_steps.state.centers, rows.labels_in(run.half_steps.state)
    inertia = float(own_distances(rows.X, centers, labels).sum())

    # Each half-step knows how far it lowered J. Adding those falls onto the final J, backwards,
    # gives every earlier J with no pass over the rows and no cancellation.
    steps, J = [], inertia
    for kind, at, switched, fall in reversed(run.history):
        steps.append(LloydStep(kind, at, J, switched))
        J += fall
    return KMeansFit(centers, labels, inertia, converged, tuple(steps[::-1]))


class _Recording:
    """Half-steps that note the centres, the rows that switched and the fall in J."""

    def __init__(self, rows: WeightedRows, start: Floats, report_rounds: Progress) -> None:
        self.half_steps, self.centers = SharedHalfSteps(rows, start), start.copy()
        self.history: list[tuple[HalfStep, Floats, int, float]] = []
        self.report_rounds = report_rounds

    def assign(self) -> int:
        switched, fall = self.half_steps.assign()
        self.history.append(("assign", self.centers, switched, fall))
        return switched

    def update(self) -> float:
        self.report_rounds(len(self.history) // 2)
        fall = self.half_steps.state.update()
        self.centers = self.half_steps.state.centers.copy()
        self.history.append(("update", self.centers, 0, fall))
        return fall


def replay_labels(rows: ArrayLike, steps: Sequence[LloydStep]) -> Ints:
    """The labels of any rows after each step, as a (steps, rows) array."""
    return np.array(list(labels_after_each(rows, steps)))


def labels_after_each(rows: ArrayLike, steps: Sequence[LloydStep]) -> Iterator[Ints]:
    rows = as_matrix(rows, "rows")
    start = as_points(steps[0].centers, rows, "centers")
    order = np.arange(len(start)) if steps[0].precedence is None else steps[0].precedence
    yield (labels := order[two_nearest(rows, start[order]).labels])
    for step in steps[1:]:
        if step.kind == "assign":
            nearest = two_nearest(rows, step.centers)
            strictly_nearer = nearest.least < own_distances(rows, step.centers, labels)
            labels = np.where(strictly_nearer, nearest.labels, labels)
        yield labels
