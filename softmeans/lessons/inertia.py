"""What inertia can choose (a centre) and what it cannot (K)."""

from functools import cache

import numpy as np

from algorithms import fit_mixture, inertia, sweep_kmeans
from softmeans.charts.axes import axis, counting_axis, layout, span
from softmeans.charts.curves import cursor, dial_curve, line
from softmeans.charts.film import Film, Mark, Markers, Panel, Paths, Timeline
from softmeans.charts.numerals import shown
from softmeans.charts.palette import ACCENT, HUES, INK, Legend
from softmeans.charts.partitions import partitions_panel
from softmeans.lessons.lesson import Lesson, Slide, dial, plane
from softmeans.tables import generate

STEPS_ACROSS, STEPS_UP, STRIDE = 26, 15, 0.2  # the places to which the centre can be dragged


@cache
def dragged_centre() -> Film:
    X = np.random.default_rng(3).uniform(-1, 1, (14, 2)) * [4.2, 2.5]
    mean, together = X.mean(axis=0), np.zeros(len(X), dtype=int)
    across, up = np.mgrid[-STEPS_ACROSS : STEPS_ACROSS + 1, -STEPS_UP : STEPS_UP + 1]
    offsets = STRIDE * np.column_stack([across.ravel(), up.ravel()])
    places, away = mean + offsets, np.linalg.norm(offsets, axis=1)
    scores = np.array([inertia(X, place[None], together) for place in places])

    view = plane(X)
    limits = {name: span(places[:, i]) for i, name in enumerate(("xaxis", "yaxis"))}
    axes = view.layout | {name: view.layout[name] | {"range": limits[name]} for name in limits}
    marks: list[Mark] = [
        spokes(X[None], places[:, None], HUES[:1]),
        Markers(mean[None, None], [INK]),
        Markers(mean[None, None], [INK], [["mean"]], "text"),
        Markers(places[:, None], HUES[:1], [["1"]], "centre", drag="scrub"),
    ]
    plot = Panel(axes, cloud=view.cloud([together], Legend.plain(1)), marks=marks)
    distances, first = np.unique(away.round(9), return_index=True)
    bowl = Panel(
        layout(axis("Distance from the mean", span(away)), axis("", [0, scores.max() * 1.05])),
        [line(distances, scores[first], ACCENT)],
        marks=[cursor(away, scores)],
        title="Inertia J",
    )
    least = shown(scores.min(), 4)
    captions = [
        f"J = {shown(score, 4)}: the {least} that the mean gives, plus {len(X)} rows × "
        f"{shown(distance, 3)}² for standing that far from it."
        if distance
        else f"J = {least} at the mean. Nowhere else is lower."
        for score, distance in zip(scores, away, strict=True)
    ]
    walk = [(-20, 10), (-10, 5), (0, 0), (12, -8)]
    stops = [int(np.flatnonzero((across == x) & (up == y))[0]) for x, y in walk]
    ticks = [f"Centre at {shown(x, 2)}, {shown(y, 2)}" for x, y in places]
    timeline = Timeline(captions, ticks, "hidden", stops=stops, start=stops[0])
    hint = "Drag the centre, or Tab to it and use the arrows."
    return Film("The mean is the best centre", [plot, bowl], ["aab"], timeline, hint)


def spokes(ends: np.ndarray, hubs: np.ndarray, colors: tuple[str, ...] | list[str]) -> Paths:
    """A line from each end to its hub. Both broadcast to (frames, lines, 2)."""
    points = np.stack(np.broadcast_arrays(ends, hubs), axis=2)
    return Paths(points, colors, width=1, opacity=0.6, under=True)


@cache
def every_k() -> Film:
    X = generate("blobs", rows=36, clusters=3, spread=0.8, seed=1).frame[["x", "y"]].to_numpy()
    sweep, ks = sweep_kmeans(X, len(X)), np.arange(1, len(X) + 1)
    mixtures = [fit_mixture(X, int(k), "shared") for k in ks[: len(X) // 3]]
    bic = np.full(len(X), np.nan)
    bic[: len(mixtures)] = [np.nan if fit.collapsed.any() else fit.bic for fit in mixtures]
    best = int(np.nanargmin(bic)) + 1

    xaxis = counting_axis("K", 1, len(X))
    panels = [
        partitions_panel(plane(X), [(fit.labels, fit.centers) for fit in sweep.fits], best - 1),
        dial_curve("Inertia J: always falls", xaxis, ks, sweep.inertia),
        dial_curve(f"BIC: lowest at K = {best}", xaxis, ks, bic),
    ]
    captions = [
        f"J = {shown(score, 4)}, and BIC = {shown(cost, 4)}{', its lowest' if k == best else ''}."
        if np.isfinite(cost)
        else f"J = {shown(score, 4)}. Too few rows are left to each cluster to trust a BIC."
        for k, score, cost in zip(ks.tolist(), sweep.inertia, bic, strict=True)
    ]
    captions[-1] = (
        f"J = {shown(sweep.inertia[-1])}: each row is its own centre, which says nothing."
    )
    ticks, stops = [f"K = {k}" for k in ks], [0, 1, 2, 3, 7, len(X) // 2, len(X) - 1]
    timeline = dial("K", captions, ticks, ("One cluster", "One a row"), stops)
    return Film("Inertia cannot choose K", panels, ["aab", "aac"], timeline)


THE_MEAN_IS_BEST = Lesson(
    "The mean is the best centre",
    [
        Slide(
            "Drag the centre and watch J, the sum of the squared lines. Any step away from the "
            "mean adds to it, the same in every direction. So the update step of k-means can "
            "never make things worse.",
            r"J(\mu) = J(\bar x) + n\,\lVert \mu - \bar x \rVert^2",
            "J(μ) = J(x̄) + n·‖μ − x̄‖²",
            dragged_centre,
        )
    ],
)

INERTIA_CANNOT_CHOOSE = Lesson(
    "Inertia cannot choose K",
    [
        Slide(
            "Another centre always brings some row closer, so J falls until each of the n rows "
            "has its own. BIC scores a mixture by its likelihood L and charges for each of its p "
            "parameters, so it turns.",
            r"\mathrm{BIC} = -2 \log L + p \log n",
            "BIC = −2·log L + p·log n",
            every_k,
        )
    ],
)
