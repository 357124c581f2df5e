"""What EM's two steps do, with one free mean: a weighted average, and a bound that it climbs."""

from functools import cache

import numpy as np

from algorithms import Gaussians, log_density, responsibilities
from softmeans.charts.axes import axis, layout, span
from softmeans.charts.curves import cursor, line
from softmeans.charts.film import Film, Mark, Markers, Panel, Paths, Timeline
from softmeans.charts.geometry import center_markers
from softmeans.charts.numerals import shown
from softmeans.charts.palette import ACCENT, INK, Legend
from softmeans.lessons.lesson import Lesson, Slide, number_line

ROWS = np.array([[0.0], [1], [2], [4], [5], [6]])
FIXED, FIRST = 1.0, 0.5  # the mean of Gaussian 1, and where that of Gaussian 2 starts
VARIANCE = 2.0
ROUNDS = 5
LIMITS = [-1.5, 7.5]
TWO = Legend.plain(2)
TICKS = ["Start", *(f"Round {r + 1}: {half}-step" for r in range(ROUNDS) for half in "EM")]


def model_at(mean: float) -> Gaussians:
    return Gaussians(np.full(2, 0.5), np.array([[FIXED], [mean]]), np.full((2, 1, 1), VARIANCE))


def log_likelihood(mean: float) -> float:
    return float(log_density(ROWS, model_at(mean)).sum())


def lower_bound(means: np.ndarray, touching: float) -> np.ndarray:
    """With the responsibilities held as they are at `touching`, only the squares depend on μ."""
    shares = responsibilities(ROWS, model_at(touching))[:, 1]
    squares = shares @ ((ROWS - touching) ** 2 - (ROWS - means) ** 2)
    return log_likelihood(touching) + squares / (2 * VARIANCE)


@cache
def run() -> tuple[np.ndarray, np.ndarray]:
    """The free mean before each round and after the last, and each round's responsibilities."""
    means, shares = [FIRST], []
    for _ in range(ROUNDS):
        shares.append(responsibilities(ROWS, model_at(means[-1])))
        means.append(np.average(ROWS[:, 0], weights=shares[-1][:, 1]))
    return np.array(means), np.array(shares)


def _mean_at_each_frame() -> np.ndarray:
    return run()[0].repeat(2)[:-1]


def _rows_panel(yaxis_title: str, top: float, marks: list[Mark]) -> Panel:
    yaxis = axis(yaxis_title, [-0.25 * top, 1.15 * top], tickvals=[0, top / 2, top])
    view = number_line(ROWS[:, 0].tolist(), LIMITS, yaxis)
    means = np.array([model_at(mean).means for mean in _mean_at_each_frame()])
    centers = center_markers(view, means, TWO)
    centers.points[..., 1] = -0.14 * top  # beneath the rows
    cloud = view.cloud([None, *run()[1].repeat(2, axis=0)], TWO)
    return view.panel(cloud, [*marks, centers])


@cache
def weighted_mean() -> Film:
    means, shares = run()
    weights = np.vstack([np.zeros(len(ROWS)), shares[..., 1].repeat(2, axis=0)])
    x = ROWS + np.array([-0.2, -0.2, 0.2, 0.2])
    bars = np.stack(np.broadcast_arrays(x, weights[..., None] * [0, 1, 1, 0]), axis=-1)
    tops = np.stack(np.broadcast_arrays(ROWS[:, 0], weights), axis=-1)
    tops[0] = np.nan
    marks: list[Mark] = [
        Paths(bars, TWO.colors[1:], opacity=0, fill=0.55, under=True),
        Markers(tops, [INK], [[f"{r:.2f}" for r in frame] for frame in weights], "text"),
    ]
    captions = [f"Six rows. Centre 1 is held at {FIXED:g}, and centre 2 starts at {FIRST:g}."]
    for mean, own in zip(means[1:], shares[..., 1], strict=True):
        terms = " + ".join(f"{r:.2f}×{row:g}" for r, row in zip(own, ROWS[:, 0], strict=True))
        captions += [
            f"E-step: each bar is centre 2's share of that row. They add up to {own.sum():.2f}.",
            f"M-step: the bars balance at ({terms}) / {own.sum():.2f} = {mean:.2f}.",
        ]
    panel = _rows_panel("Responsibility of centre 2", 1, marks)
    return Film("The M-step is a weighted mean", [panel], timeline=Timeline(captions, TICKS))


@cache
def climbing() -> Film:
    means, along = run()[0], np.linspace(LIMITS[0], LIMITS[1], 181)
    curve = np.array([log_likelihood(mean) for mean in along])
    bounds = np.array([lower_bound(along, mean) for mean in means[:-1]])
    tops = [lower_bound(means[[r + 1]], means[r])[0] for r in range(ROUNDS)]
    scores = [log_likelihood(mean) for mean in means]
    heights = [scores[0], *np.ravel(list(zip(scores, tops, strict=False)))]
    drawn = np.stack(np.broadcast_arrays(along, bounds[[0, *np.arange(ROUNDS).repeat(2)]]), axis=-1)
    drawn[0] = np.nan
    marks: list[Mark] = [
        Paths(drawn[:, None], TWO.colors[1:], width=2.5),
        cursor(_mean_at_each_frame(), np.array(heights)),
    ]
    axes = layout(axis("Mean of Gaussian 2", LIMITS), axis("", span(curve, 0.12)))
    title = "The log-likelihood, and beneath it the bound"
    hill = Panel(axes, [line(along, curve, ACCENT, 3)], marks=marks, title=title)

    captions = [
        f"Only Gaussian 2's mean may move. The log-likelihood starts at {shown(scores[0], 4)}."
    ]
    for before, top, after in zip(scores, tops, scores[1:], strict=False):
        captions += [
            f"E-step: a new bound touches the curve at {shown(before, 6)}, and never crosses it.",
            f"M-step: the bound's top is {shown(top, 6)}. The curve there is {shown(after, 6)}.",
        ]
    centers = np.array([model_at(mean).means for mean in _mean_at_each_frame()])
    bells = np.exp(-((along - centers) ** 2) / (2 * VARIANCE)) / np.sqrt(8 * np.pi * VARIANCE)
    outlines = Paths(np.stack(np.broadcast_arrays(along, bells), axis=-1), TWO.colors, 2.5)
    panels = [hill, _rows_panel("Density", 0.14, [outlines])]
    return Film("EM never goes down", panels, ["aaabb"], Timeline(captions, TICKS))


THE_M_STEP_IS_A_WEIGHTED_MEAN = Lesson(
    "The M-step is a weighted mean",
    [
        Slide(
            "k-means moves a centre to the mean of its own rows. EM moves it to the mean of all "
            "the rows, each weighted by the centre's responsibility r for it: the point at which "
            "the bars would balance. With every r at 0 or 1, that is k-means again.",
            r"\mu = \frac{\sum_i r_i\, x_i}{\sum_i r_i}",
            "μ = Σᵢ rᵢ·xᵢ / Σᵢ rᵢ",
            weighted_mean,
        )
    ],
)

EM_NEVER_GOES_DOWN = Lesson(
    "EM never goes down",
    [
        Slide(
            "The E-step fixes the responsibilities r. That gives a bound B which lies under the "
            "log-likelihood ℓ everywhere, and touches it where we stand. The M-step goes to the "
            "top of B. As ℓ is at least as high there, it cannot have fallen.",
            r"\ell(\mu') \ge B(\mu') \ge B(\mu) = \ell(\mu)",
            "ℓ(μ′) ≥ B(μ′) ≥ B(μ) = ℓ(μ)",
            climbing,
        )
    ],
)
