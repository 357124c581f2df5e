"""Kernel k-means on two rings: a run that finds them, and how much that owes to its start."""

from dataclasses import replace
from functools import cache

import numpy as np

from algorithms import KernelKMeansFit, fit_kernel_kmeans
from softmeans.charts.axes import log_axis
from softmeans.charts.curves import dial_curve
from softmeans.charts.film import Film
from softmeans.charts.kernel import kernel_film
from softmeans.charts.numerals import shown
from softmeans.charts.palette import Legend
from softmeans.lessons.lesson import Slide, against, dial, plane

ROWS, STARTS = 300, 20
RING = np.arange(ROWS) % 2
WIDTHS = np.geomspace(8, 0.25, 11)
GOOD_WIDTH = WIDTHS[5]
FOUND = 0.95  # of the rows in their true ring
TWO = Legend.plain(2)


@cache
def rings() -> np.ndarray:
    rng = np.random.default_rng(0)
    angles = rng.uniform(0, 2 * np.pi, ROWS)
    radii = np.array([1, 3.5])[RING] + rng.normal(0, 0.15, ROWS)
    return radii[:, None] * np.column_stack([np.cos(angles), np.sin(angles)])


def _from_random_rows(width: float, seed: int) -> KernelKMeansFit:
    return fit_kernel_kmeans(rings(), 2, width=width, init="random", seed=seed)


@cache
def one_run() -> Film:
    start = "each row goes to the nearer of two random rows, which cuts straight across the rings"
    film = kernel_film(plane(rings()), _from_random_rows(GOOD_WIDTH, 0), TWO, start)
    assert film.timeline
    return replace(
        film, name="A kernel separates rings", timeline=replace(film.timeline, autoplay=False)
    )


@cache
def starts_and_widths() -> Film:
    runs = [[_from_random_rows(width, seed).labels for seed in range(STARTS)] for width in WIDTHS]
    found = np.array([np.sum(against(labels, RING)[1] > FOUND) for labels in runs])
    spectral = [fit_kernel_kmeans(rings(), 2, width=width) for width in WIDTHS]
    view, xaxis = plane(rings()), log_axis("Kernel width", WIDTHS)
    xaxis |= {"range": xaxis["range"][::-1], "dtick": "D2"}
    states, _ = against([labels[0] for labels in runs], RING)
    panels = [
        view.panel(view.cloud(states, TWO), title="Where the first start ends"),
        dial_curve(
            "Random starts that find the rings", xaxis, WIDTHS, found, range=[-1, STARTS + 1]
        ),
    ]
    captions = [
        f"{count} of {STARTS} random starts find the rings. {_on_spectral(fit)}"
        for count, fit in zip(found, spectral, strict=True)
    ]
    ticks = [f"w = {shown(width, 2)}" for width in WIDTHS]
    timeline = dial("Kernel width", captions, ticks, ("Wide", "Narrow"), [0, 3, 5, 7, 10])
    return Film("The kernel needs a good start", panels, ["aaabb"], timeline)


def _on_spectral(fit: KernelKMeansFit) -> str:
    before, after = against([fit.steps[0].labels, fit.labels], RING)[1]
    return (
        f"A spectral start has {before:.0%} of the rows right, and the kernel leaves {after:.0%}."
    )


KERNEL_SLIDES = (
    Slide(
        "If distances are all that k-means needs, we may choose them. A kernel calls rows alike "
        "only within a width w. Step through: row by row, the outer ring leaves the cluster "
        "that holds the tight inner one.",
        r"k(x_i, x_j) = e^{-\lVert x_i - x_j \rVert^2 / 2w^2}",
        "k(xᵢ, xⱼ) = exp(−‖xᵢ − xⱼ‖² / 2w²)",
        one_run,
    ),
    Slide(
        "That run had luck. Too wide, a kernel acts like plain distance; too narrow, any start is "
        "stuck at once. So the k-means page starts from chains of near neighbours (a spectral "
        "start), and that start does most of the work.",
        r"k(x_i, x_j) = e^{-\lVert x_i - x_j \rVert^2 / 2w^2}",
        "k(xᵢ, xⱼ) = exp(−‖xᵢ − xⱼ‖² / 2w²)",
        starts_and_widths,
    ),
)
