"""Inertia without centres, and what follows from that: rotation and stretching."""

from dataclasses import replace
from functools import cache
from itertools import combinations

import numpy as np

from algorithms import (
    fit_kmeans,
    match_clusters,
    pairwise_inertia,
)
from softmeans.charts.axes import axis
from softmeans.charts.curves import dial_curve
from softmeans.charts.film import Film, Mark, Markers, Panel
from softmeans.charts.numerals import shown
from softmeans.charts.palette import Legend
from softmeans.lessons.inertia import spokes
from softmeans.lessons.kernels import KERNEL_SLIDES
from softmeans.lessons.lesson import Lesson, Slide, against, dial, plane

TWO = Legend.plain(2)
PERCENT = {"range": [0.45, 1.05], "tickformat": ".0%"}


@cache
def rotation() -> Film:
    groups = np.arange(14) % 2
    X = np.random.default_rng(4).uniform(-2, 2, (14, 2)) + np.array([[-3, 0], [3, 0]])[groups]
    degrees = np.arange(0, 181, 3)
    turns = [
        np.array([[np.cos(a), np.sin(a)], [-np.sin(a), np.cos(a)]]) for a in np.radians(degrees)
    ]
    turned = X @ np.array(turns)
    fits = [fit_kmeans(rows, 2) for rows in turned]
    fits = [fit.renumbered(match_clusters(fit.labels, groups, 2)) for fit in fits]
    labels, centers = fits[0].labels, np.array([fit.centers for fit in fits])

    pairs = np.array([p for p in combinations(range(len(X)), 2) if labels[p[0]] == labels[p[1]]])
    hues = np.array(TWO.colors)[labels]
    to_centres: list[Mark] = [
        spokes(turned, centers[:, labels], hues.tolist()),
        Markers(centers, TWO.colors, [TWO.labels], "centre"),
    ]
    one, other = pairs.T
    to_each_other = [spokes(turned[:, one], turned[:, other], hues[one].tolist())]
    states = [fit.labels for fit in fits]
    panels = [
        replace(_moving(turned, states), marks=to_centres, title="Distances to the centre"),
        replace(_moving(turned, states), marks=to_each_other, title="Distances between rows"),
    ]
    captions = [
        f"From the centres, J = {shown(fit.inertia)}. "
        f"From the pairs, J = {shown(pairwise_inertia(rows, fit.labels))}."
        for rows, fit in zip(turned, fits, strict=True)
    ]
    timeline = dial("Rotation", captions, [f"{d}°" for d in degrees], ("As it was", "Half a turn"))
    return Film("Rotation changes nothing", panels, ["ab"], timeline)


@cache
def stretching() -> Film:
    groups = np.arange(300) % 2
    X = (
        np.random.default_rng(0).normal(size=(300, 2)) * 0.5
        + np.array([[0, 1.5], [0, -1.5]])[groups]
    )
    factors = np.linspace(1, 7, 61)
    stretched = np.array([X * [factor, 1] for factor in factors])
    states, right = against([fit_kmeans(rows, 2).labels for rows in stretched], groups)
    curve = dial_curve(
        "Rows in their true cluster", axis("Stretch", [0.7, 7.3]), factors, right, **PERCENT
    )
    captions = [
        f"k-means finds the two clouds: {part:.0%} of the rows are in their true cluster."
        if part > 0.9
        else f"The ends are now furthest apart, so it cuts across: {part:.0%} are right."
        for part in right
    ]
    timeline = dial("Stretch", captions, [f"{f:.1f}×" for f in factors], ("Round", "Long"))
    return Film("Stretching cuts a cluster", [_moving(stretched, states), curve], ["aab"], timeline)


def _moving(places: np.ndarray, states: list[np.ndarray]) -> Panel:
    """Rows that move from frame to frame, on axes that hold all of them."""
    view, everywhere = plane(places[0]), plane(places.reshape(-1, 2))
    return everywhere.bare().panel(view.cloud(states, TWO, points=places))


INERTIA_IS_PAIRWISE = Lesson(
    "Inertia is pairwise distance",
    [
        Slide(
            "For a cluster of m rows, J can be had with no centre at all, from the distances "
            "between its rows. Turn the data: no distance changes, so neither does k-means.",
            r"\sum_i \lVert x_i - \mu \rVert^2 = "
            r"\frac{1}{2m} \sum_{i,\,j} \lVert x_i - x_j \rVert^2",
            "Σᵢ ‖xᵢ − μ‖² = Σᵢⱼ ‖xᵢ − xⱼ‖² / 2m",
            rotation,
        ),
        Slide(
            "Stretching one axis does change distances, and a change of units is a stretch. "
            "Pull far enough, and k-means would rather cut both clusters in two. This is why "
            "columns are scaled first.",
            r"\lVert x_i - x_j \rVert^2 = s^2 \Delta x^2 + \Delta y^2",
            "‖xᵢ − xⱼ‖² = s²·Δx² + Δy²",
            stretching,
        ),
        *KERNEL_SLIDES,
    ],
)
