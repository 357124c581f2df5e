"""A Gaussian that shrinks onto one row, without and with a floor on its variance."""

from functools import cache

import numpy as np

from algorithms import Gaussians, log_density, responsibilities, variance_floor
from softmeans.charts.axes import axis, log_axis
from softmeans.charts.curves import dial_curve
from softmeans.charts.film import Film, Paths
from softmeans.charts.numerals import shown
from softmeans.charts.palette import Legend
from softmeans.lessons.lesson import Lesson, Slide, dial, number_line

ROWS = np.array([[0.0], [1.0]])
EPSILONS = np.geomspace(1, 1e-6, 61)
STOPS = (0, 10, 20, 40, 60)


@cache
def unbounded() -> Film:
    return _shrinking("The likelihood has no maximum", floor=0)


@cache
def floored() -> Film:
    return _shrinking("A floor stops the spike", floor=float(variance_floor(ROWS)[0]))


def _shrinking(name: str, floor: float) -> Film:
    variances = np.array([[max(epsilon**2, floor), 1] for epsilon in EPSILONS])
    models = [Gaussians(np.full(2, 0.5), np.zeros((2, 1)), v[:, None, None]) for v in variances]
    scores = np.array([log_density(ROWS, model).sum() for model in models])

    z = np.linspace(-5, 5, 101)
    sds = np.sqrt(variances)[..., None]
    heights = np.minimum(0.5 * np.exp(-(z**2) / 2) / (sds * np.sqrt(2 * np.pi)), 5)
    legend = Legend.plain(2)
    bells = Paths(np.stack([sds * z, heights], -1), legend.colors, 2.5, fill=0.12, under=True)
    view = number_line([0, 1], [-2.5, 2.5], axis("Density", [-0.12, 2.2]))
    plot = view.panel(view.cloud([responsibilities(ROWS, m) for m in models], legend), [bells])

    xaxis = log_axis("ε", EPSILONS)
    xaxis["range"].reverse()
    curve = dial_curve("Log-likelihood", xaxis, EPSILONS, scores, range=[-3.5, 11.5])
    captions = [f"The log-likelihood is {shown(round(score, 6), 8)}." for score in scores]
    for frame in np.flatnonzero(floor > EPSILONS**2):
        captions[frame] += f" The floor holds the width at {shown(floor**0.5, 2)}, so it stops."
    ticks = [f"ε = {shown(epsilon, 2)}" for epsilon in EPSILONS]
    timeline = dial("Width ε", captions, ticks, ("Wide", "A spike"), STOPS)
    return Film(name, [plot, curve], ["aaabb"], timeline)


NO_MAXIMUM = Lesson(
    "The likelihood has no maximum",
    [
        Slide(
            "Two rows, 0 and 1, and two Gaussians centred on 0. Shrink the width ε of one. It "
            "becomes a spike on the first row while the other still covers the second, so the "
            "likelihood grows without limit and the model gets no better.",
            r"p(x) = \tfrac12\,\mathcal N(x;\,0,\,\varepsilon^2) + \tfrac12\,\mathcal N(x;\,0,\,1)",
            "p(x) = ½·N(x; 0, ε²) + ½·N(x; 0, 1)",
            unbounded,
        ),
        Slide(
            "So every variance gets a floor, set from the spread of the data itself. The score "
            "now levels off, but a spike still flatters it. A component that sits on the floor "
            "is flagged as collapsed, and may not win among restarts or among K.",
            r"\sigma^2 = \max(\varepsilon^2,\ \text{floor})",
            "σ² = max(ε², floor)",
            floored,
        ),
    ],
)
