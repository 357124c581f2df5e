"""Lloyd's algorithm as a film."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from algorithms import KMeansFit, LloydStep, replay_labels
from softmeans.charts.axes import counting_axis
from softmeans.charts.curves import progress_curve
from softmeans.charts.film import Film, Mark, Panel
from softmeans.charts.geometry import cell_paths, center_markers
from softmeans.charts.numerals import change_in, shown
from softmeans.charts.palette import Legend
from softmeans.charts.partitions import partition_panel
from softmeans.charts.runs import RunFrames, rounds_shown
from softmeans.charts.view import View
from softmeans.tables.wording import counted, listed

NEAR_ENOUGH = 1.001  # a J within this factor of the best is not worth calling a local minimum
THUMBNAIL_DOTS = 500


def lloyd_run(
    view: View, fit: KMeansFit, legend: Legend, best: float, rounds: Sequence[int] | None = None
) -> RunFrames:
    """`best` is the lowest J known for this K."""
    steps = fit.steps
    rounds = rounds_shown((len(steps) + 1) // 2) if rounds is None else rounds
    # Frame 0 shows the start; the others each show one half-step.
    wanted = (min(2 * r + half, len(steps) - 1) for r in rounds for half in (0, 1))
    picks = np.array([0, *dict.fromkeys(wanted)])
    labels = replay_labels(view.rows, steps)
    ringed = labels[picks] != labels[np.maximum(picks - 1, 0)]
    centers = np.array([steps[i].centers for i in picks])

    cloud = view.cloud([None, *labels[picks[1:]]], legend, ringed=ringed)
    markers = center_markers(view, centers, legend, trail=True)
    marks: list[Mark] = [*cell_paths(view, centers, legend), markers]
    inertia = np.array([steps[i].inertia for i in picks])
    xaxis = counting_axis("Round", 1, int(picks[-1] + 1) // 2 + 1)
    curve = progress_curve("Inertia J: lower is tighter", xaxis, picks / 2 + 1, inertia)

    opening = f"Start: {counted(len(fit.centers), 'centre')} placed, and no row assigned yet."
    captions = [opening, *(_caption(steps, i) for i in picks[1:])]
    captions[-1] = _ending(fit, best)
    for frame, i in enumerate(picks[1:], start=1):
        captions[frame] += _on_empty_centres(steps[i : i + 2], labels[i], legend)
    ticks = ["Start", *(f"Round {i // 2 + 1}: {steps[i].kind}" for i in picks[1:])]
    plot = view.panel(cloud, marks)
    key = f"{view.note} {view.units_note}".strip()
    return RunFrames(
        "k-means", plot, [curve], captions, ticks, centers[:, legend.order], picks.tolist(), key
    )


def _caption(steps: Sequence[LloydStep], i: int) -> str:
    inertia = shown(steps[i].inertia)
    if i == 0:
        return (
            "Assign: every row takes the colour of its nearest centre. "
            f"The inertia J, the sum of their squared distances, is {inertia}."
        )
    fall = change_in("J", steps[i - 1].inertia, steps[i].inertia)
    if steps[i].kind == "update":
        return f"Update: each centre moves to the mean of its rows. {fall}."
    switched = counted(steps[i].switched, "row")
    return f"Assign: {switched} (ringed) switched to a nearer centre. {fall}."


def _on_empty_centres(steps: Sequence[LloydStep], labels: np.ndarray, legend: Legend) -> str:
    """Those that have no dot, and that no undrawn row pulls away in the next step."""
    still = (steps[0].centers == steps[-1].centers).all(axis=1)
    empty = still & (np.bincount(labels, minlength=len(still)) == 0)
    if not (numbers := sorted(np.array(legend.numbers)[empty] + 1)):
        return ""
    if len(numbers) == 1:
        return f" Centre {numbers[0]} has no rows, so it stays where it is."
    return f" Centres {listed(numbers)} have no rows, so they stay where they are."


def _ending(fit: KMeansFit, best: float) -> str:
    inertia = shown(fit.inertia)
    if not fit.converged:
        return f"Stopped at the limit on rounds with J = {inertia}, while rows still switch."
    if fit.inertia > best * NEAR_ENOUGH:
        return (
            f"Stuck: no row switches, yet J = {inertia} is only a local minimum. "
            f"Another start reaches {shown(best)}."
        )
    return f"Done: no row switches, so nothing can move again. J = {inertia}."


def restarts_film(view: View, fits: Sequence[KMeansFit], legends: Sequence[Legend]) -> Film:
    """Where each of eight runs ended."""
    least, small = min(fit.inertia for fit in fits), view.thinned(THUMBNAIL_DOTS).bare()

    def thumbnail(fit: KMeansFit, legend: Legend) -> Panel:
        excess = fit.inertia / least - 1 if least else 0
        standing = "lowest" if excess < NEAR_ENOUGH - 1 else f"+{excess:.1%}"
        panel = partition_panel(small, fit.labels[small.sample], fit.centers, legend)
        marks = [*cell_paths(view, fit.centers[None], legend), *panel.marks]
        title = f"J = {shown(fit.inertia)} ({standing})"
        return replace(panel, marks=marks, title=title, action="Replay")

    panels = [thumbnail(fit, legend) for fit, legend in zip(fits, legends, strict=True)]
    key = "Eight starts on the same data. A higher J is a local minimum: stuck, but not the best."
    if len(small.sample) < len(view.sample):
        key += f" Each shows {len(small.sample):,} of the dots."
    return Film("Restarts", panels, ("abcd", "efgh"), key=f"{key} {view.note} {view.units_note}")
