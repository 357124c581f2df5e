"""Lloyd's algorithm: assign each row to a centre, move each centre to its rows' mean, repeat.

The first assignment goes to the nearest centre, the lowest index winning a tie. After that a row
keeps its label unless another centre is strictly nearer. A centre with no rows stays where it is.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from algorithms.arrays import Floats, Ints, as_matrix, as_points
from algorithms.compiled.half_steps import assign, update
from algorithms.compiled.lanes import WIDTH
from algorithms.distances import own_distances, two_nearest
from algorithms.parallel import Progress, parallel_map, split
from algorithms.sample import Sample

Kind = Literal["assign", "update"]


@dataclass(frozen=True)
class LloydStep:
    """The state after one half-step."""

    kind: Kind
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


def lloyd(rows: Sample, centers: Floats, max_iter: int, progress: Progress) -> KMeansFit:
    """One run from the given centres: an assignment, then up to `max_iter` rounds of both steps."""
    n = len(rows.X)
    parts = split(math.ceil(n / WIDTH), work=n * (centers.size + 10) / 2, least=256)
    state = rows.begin(centers, len(parts))

    def assign_part(part: int) -> tuple[int, float]:
        return assign(state, part, *parts[part], True)

    def assign_rows() -> tuple[int, float]:
        if len(parts) == 1:
            return assign_part(0)
        switched, falls = zip(*parallel_map(assign_part, range(len(parts))), strict=True)
        return sum(switched), sum(falls)

    history: list[tuple[Kind, Floats, int, float]] = [("assign", centers.copy(), *assign_rows())]
    for iteration in range(max_iter):
        progress(iteration / max_iter)
        fall = update(state.centers, state.sums)
        moved = state.centers.copy()
        history.append(("update", moved, 0, fall))
        switched, fall = assign_rows()
        history.append(("assign", moved, switched, fall))
        if switched == 0:
            break

    # Each half-step knows how far it lowered J. Adding those falls onto the final J, backwards,
    # gives every earlier J with no pass over the rows and no cancellation.
    end = rows.outcome(centers, state)
    steps, J = [], end.inertia
    for kind, at, count, fall in reversed(history):
        steps.append(LloydStep(kind, at, J, count))
        J += fall
    return KMeansFit(end.centers, end.labels, end.inertia, switched == 0, tuple(steps[::-1]))


def replay_labels(rows: ArrayLike, steps: Sequence[LloydStep]) -> Ints:
    """The labels of any rows after each step, as a (steps, rows) array."""
    rows = as_matrix(rows, "rows")
    start = as_points(steps[0].centers, rows, "centers")
    order = np.arange(len(start)) if steps[0].precedence is None else steps[0].precedence
    labels = np.empty((len(steps), len(rows)), np.int64)
    labels[0] = order[two_nearest(rows, start[order]).labels]
    for index, step in enumerate(steps[1:], start=1):
        labels[index] = kept = labels[index - 1]
        if step.kind == "assign":
            nearest = two_nearest(rows, step.centers)
            strictly_nearer = nearest.least < own_distances(rows, step.centers, kept)
            labels[index] = np.where(strictly_nearer, nearest.labels, kept)
    return labels
