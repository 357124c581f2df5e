"""Responsibility between two means on a line, as the temperature changes."""

from functools import cache

import numpy as np

from algorithms import soft_assign
from softmeans.charts.axes import axis
from softmeans.charts.curves import share_bars
from softmeans.charts.film import Film, Mark, Panel, Paths, Timeline
from softmeans.charts.geometry import center_markers
from softmeans.charts.numerals import shown
from softmeans.charts.palette import Legend
from softmeans.lessons.lesson import Lesson, Slide, dial, number_line

MEANS = np.array([[-1.0], [1.0]])
UNEQUAL = np.array([1, 2]) / 3
VARIANCES = np.append(np.geomspace(100, 0.01, 65), 0)
STOPS = (0, 16, 32, 48, 65)
BESIDE_THE_TIE = -0.2
TWO = Legend.plain(2)


@cache
def sigmoid() -> Film:
    rows = [row for row in np.linspace(-2.9, 2.9, 30).round(1) if abs(abs(row) - 1) > 0.15]
    at_mean = [soft_assign(MEANS[:1], MEANS, v)[0, 0] for v in VARIANCES]
    captions = [f"A row sitting on centre 1 belongs {share:.1%} to it." for share in at_mean]
    captions[0] = f"Hot: the curves are almost flat. {captions[0]}"
    captions[-1] = f"At σ² = 0 the curve is a step, which is k-means. {captions[-1]}"
    return Film("Responsibility is a sigmoid", [_curves(rows, None)], timeline=_cooling(captions))


@cache
def tie() -> Film:
    rows = [BESIDE_THE_TIE, 0]
    shares = np.array([soft_assign(np.array(rows)[:, None], MEANS, v, UNEQUAL) for v in VARIANCES])
    panels = [
        _curves(rows, UNEQUAL),
        share_bars("The row at 0, on the tie", shares[:, 1], TWO, "Centre", top=1),
        share_bars(f"The row at {shown(BESIDE_THE_TIE)}", shares[:, 0], TWO, "Centre", top=1),
    ]
    captions = [
        f"The row on the tie is shared {tied[0]:.1%} and {tied[1]:.1%}; "
        f"its neighbour {beside[0]:.1%} and {beside[1]:.1%}."
        for beside, tied in shares
    ]
    return Film("A tie never hardens", panels, ["aab", "aac"], _cooling(captions))


def _curves(rows: list[float], weights: np.ndarray | None) -> Panel:
    yaxis = axis(
        "Responsibility", [-0.26, 1.06], tickformat=".0%", tickvals=[0, 0.25, 0.5, 0.75, 1]
    )
    view = number_line(rows, [-3, 3], yaxis)
    x = np.linspace(-3, 3, 481)
    heights = np.array([soft_assign(x[:, None], MEANS, v, weights).T for v in VARIANCES])
    centers = center_markers(view, MEANS[None], TWO)
    centers.points[..., 1] = view.dots[:, 1] = -0.14  # beneath the curves
    marks: list[Mark] = [
        Paths(np.stack(np.broadcast_arrays(x, heights), -1), TWO.colors, 3),
        centers,
    ]
    states = [soft_assign(view.rows, MEANS, v, weights) for v in VARIANCES]
    return view.panel(view.cloud(states, TWO), marks)


def _cooling(captions: list[str]) -> Timeline:
    ticks = [f"σ² = {shown(v, 3)}" for v in VARIANCES]
    return dial("Temperature σ²", captions, ticks, ("Hot", "Cold"), STOPS)


RESPONSIBILITY_IS_A_SIGMOID = Lesson(
    "Responsibility is a sigmoid, and σ² a temperature",
    [
        Slide(
            "A centre's responsibility is its share of a row. Between two centres it follows an "
            "S-shaped curve, whose steepness the variance σ² sets. Hot, every row is shared half "
            "and half. Cold, the nearer centre takes all.",
            r"r_1(x) = \frac{1}{1 + e^{(\mu_2 - \mu_1)(x - \bar\mu)/\sigma^2}}",
            "r₁(x) = 1 / (1 + exp((μ₂ − μ₁)(x − μ̄) / σ²))",
            sigmoid,
        )
    ],
)

A_TIE_NEVER_HARDENS = Lesson(
    "A tie never hardens",
    [
        Slide(
            "These centres have weights π of 1/3 and 2/3. The row at 0 is equally far from both, "
            "so distance cancels and only the weights are left. Cool it: every other row picks a "
            "side, but this one keeps 1/3 and 2/3.",
            r"r_k(x) \propto \pi_k \, e^{-(x - \mu_k)^2 / 2\sigma^2}",
            "rₖ(x) ∝ πₖ·exp(−(x − μₖ)² / 2σ²)",
            tie,
        )
    ],
)
