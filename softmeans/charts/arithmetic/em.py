"""EM, worked out."""

from collections.abc import Sequence

import numpy as np

from algorithms import MixtureFit, MixtureStep
from algorithms.engine.spreads import variances_of
from algorithms.mixed.terms import Terms, terms_of
from softmeans.charts.arithmetic.sheet import (
    Worked,
    added,
    coordinates,
    from_log,
    number,
    point,
    row_title,
)
from softmeans.charts.film import Block
from softmeans.charts.view import View
from softmeans.results.mixed_mixture import as_mixed


def em_worked(view: View, fit: MixtureFit, steps: Sequence[int], row: int) -> Worked:
    """`fit` is numbered as it is on screen, and `steps` has its step at each frame."""
    prepared = view.prepared
    one = prepared.subset(np.array([row]))
    terms = {i: terms_of(one.mixed(), as_mixed(fit.steps[i], prepared)) for i in set(steps)}
    title, sheets = row_title(view, row, one.known[0]), []
    for frame, i in enumerate(steps):
        step = fit.steps[i]
        if frame % 2:
            sheets.append([_parameters(view, "Given these", step), _e_step(title, terms[i])])
        elif frame:
            before = terms[steps[frame - 1]].responsibilities
            sheets.append([_m_step(view, step), _part_of_row(title, one.known[0], before)])
        else:
            sheets.append([_parameters(view, "Start", step), Block(title)])
    return Worked(sheets, row, np.array([fit.steps[i].means for i in steps]))


def _parameters(view: View, title: str, step: MixtureStep) -> Block:
    headings = ["Cluster", "Weight π", coordinates(view), *_spread_headings(view)]
    lines = [
        [str(j + 1), number(weight), point(step.means[j]), *_spreads(step.covariances[j])]
        for j, weight in enumerate(step.weights)
    ]
    return Block(title, table=[headings, *lines])


def _spread_headings(view: View) -> list[str]:
    return ["Variances", *["Covariance"] * (view.dimensions == 2)]


def _spreads(covariance: np.ndarray) -> list[str]:
    variances = point(variances_of(covariance))
    return [variances, number(covariance[0, 1])] if len(covariance) == 2 else [variances]


def _e_step(title: str, terms: Terms) -> Block:
    joint, total = [*map(from_log, terms.log_joint)], from_log(terms.log_density)
    columns = {
        "Cluster": [str(j + 1) for j in range(len(joint))],
        "D²": [*map(number, terms.distances)],
        "V": [*map(from_log, terms.log_volumes)],
    }
    product = "π·exp(−D²/2) / V"
    if terms.log_levels.any():
        columns["Its categories' shares, c"] = [*map(from_log, terms.log_levels)]
        product = f"c·{product}"
    columns[product] = joint
    columns[f"r: over {total}"] = [f"{share:.1%}" for share in terms.responsibilities]
    lines = [
        "E-step: D² = (x − μ)ᵀ Σ⁻¹ (x − μ), and V = √det(2πΣ).",
        f"Sum = {added(joint)} = {total}",
    ]
    return Block(title, lines, [list(columns), *zip(*columns.values(), strict=True)])


def _m_step(view: View, step: MixtureStep) -> Block:
    n = len(view.prepared.X)
    headings = [
        "Cluster",
        "N = Σr",
        f"π = N / {n:,}",
        "Σr·x",
        "μ = Σr·x / N",
        *_spread_headings(view),
    ]
    lines = [
        [
            str(j + 1),
            number(n * weight),
            number(weight),
            point(n * weight * mean),
            point(mean),
            *_spreads(step.covariances[j]),
        ]
        for j, (weight, mean) in enumerate(zip(step.weights, step.means, strict=True))
    ]
    spread = "Each covariance is Σr·(x − μ)(x − μ)ᵀ / N, held to the chosen shape."
    return Block(
        "M-step: averages, weighted by the responsibilities r", [spread], [headings, *lines]
    )


def _part_of_row(title: str, x: np.ndarray, shares: np.ndarray) -> Block:
    lines = [
        [str(j + 1), number(round(r, 6)), point(round(r, 6) * x)] for j, r in enumerate(shares)
    ]
    return Block(title, table=[["Cluster", "Its r, added to N", "Its r·x, added to Σr·x"], *lines])
