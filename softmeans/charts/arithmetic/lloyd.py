"""Lloyd's algorithm, worked out."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from algorithms import KMeansFit
from algorithms.engine.distances import own_distances
from algorithms.engine.parallel import heartbeat
from algorithms.kmeans.fit import labels_after_each, replay_labels
from softmeans.charts.arithmetic.sheet import (
    Worked,
    added,
    coordinates,
    number,
    point,
    row_title,
    squares,
)
from softmeans.charts.film import Block
from softmeans.charts.view import View


class Tally(NamedTuple):
    """Of each cluster, over all the rows."""

    sizes: np.ndarray
    inertia: np.ndarray


def tallies(X: np.ndarray, fit: KMeansFit) -> list[Tally]:
    """After each step."""
    k, found = len(fit.centers), []
    for step, labels in zip(fit.steps, labels_after_each(X, fit.steps), strict=True):
        heartbeat()
        inertia = np.bincount(labels, own_distances(X, step.centers, labels), k)
        found.append(Tally(np.bincount(labels, minlength=k), inertia))
    return found


def lloyd_worked(
    view: View, fit: KMeansFit, counted: Sequence[Tally], steps: Sequence[int], row: int
) -> Worked:
    """`fit` is numbered as it is on screen, and `steps` has its step at each frame."""
    x = view.prepared.X[row]
    own = replay_labels(x[None], fit.steps)[:, 0]
    sheets = []
    for frame, i in enumerate(steps):
        centers, tally, label = fit.steps[i].centers, counted[i], own[i]
        kind = fit.steps[i].kind if frame else "start"
        distances = [
            [
                str(j + 1),
                squares(x - center),
                number(np.sum((x - center) ** 2)),
                "" if kind == "start" else str(int(j == label)),
            ]
            for j, center in enumerate(centers)
        ]
        followed = Block(
            row_title(view, row), table=[["Centre", "‖x − μ‖²", "=", "Responsibility"], *distances]
        )
        sheets.append([_step(view, kind, centers, tally), followed])
    return Worked(sheets, row, np.array([fit.steps[i].centers for i in steps]))


def _step(view: View, kind: str, centers: np.ndarray, tally: Tally) -> Block:
    numbers, places = [str(j + 1) for j in range(len(centers))], [*map(point, centers)]
    if kind == "start":
        table = zip(["Centre", *numbers], [coordinates(view), *places], strict=True)
        return Block("Start", ["The centres are placed, and have no rows yet."], list(table))
    columns = {"Centre": numbers, "Rows, n": [f"{size:,}" for size in tally.sizes]}
    title = "Assign: each row goes to the least ‖x − μ‖²"
    if kind == "update":
        title = "Update: μ = Σx / n"
        columns["Σx"] = [
            point(size * center) for size, center in zip(tally.sizes, centers, strict=True)
        ]
    columns |= {coordinates(view): places, "Σ‖x − μ‖²": [*map(number, tally.inertia)]}
    inertia = f"J = {added(map(number, tally.inertia))} = {number(tally.inertia.sum())}"
    return Block(title, [inertia], [list(columns), *zip(*columns.values(), strict=True)])
