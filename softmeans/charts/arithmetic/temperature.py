"""The temperature, worked out."""

import numpy as np

from algorithms import soft_assign
from softmeans.charts.arithmetic.sheet import (
    Worked,
    added,
    coordinates,
    from_log,
    number,
    point,
    row_title,
    squares,
)
from softmeans.charts.film import Block
from softmeans.charts.view import View


def temperature_worked(view: View, variances: np.ndarray, path: np.ndarray, row: int) -> Worked:
    """`path` has the means at each variance."""
    x, sheets = view.prepared.X[row], []
    for means, variance in zip(path, variances, strict=True):
        distances, shares = ((x - means) ** 2).sum(axis=1), soft_assign(x[None], means, variance)[0]
        centres = [["Centre", coordinates(view), "d² = ‖x − μ‖²", "="]]
        centres += [
            [str(j + 1), point(mean), squares(x - mean), number(distances[j])]
            for j, mean in enumerate(means)
        ]
        sheets.append(
            [Block(row_title(view, row), table=centres), _shares(distances, variance, shares)]
        )
    return Worked(sheets, row, path)


def _shares(distances: np.ndarray, variance: float, shares: np.ndarray) -> Block:
    if not variance:
        table = [["Centre", "d²", "Responsibility"]]
        table += [[str(j + 1), number(d), f"{shares[j]:.1%}"] for j, d in enumerate(distances)]
        return Block("At σ² = 0, the least d² takes all", table=table)
    exponents = -distances / (2 * variance)
    terms, total = [*map(from_log, exponents)], from_log(np.logaddexp.reduce(exponents))
    table = [["Centre", f"−d² / {number(2 * variance)}", "e to that power", f"r: over {total}"]]
    table += [
        [str(j + 1), number(e), terms[j], f"{shares[j]:.1%}"] for j, e in enumerate(exponents)
    ]
    title = f"r = exp(−d² / 2σ²) / the sum of those, with σ² = {number(variance)}"
    return Block(title, [f"Sum = {added(terms)} = {total}"], table)
