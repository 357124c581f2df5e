"""Kernel k-means as a film. It has no centres, so only the colours move."""

import numpy as np

from algorithms import KernelKMeansFit
from softmeans.charts.axes import counting_axis
from softmeans.charts.curves import progress_curve
from softmeans.charts.film import Film, Timeline
from softmeans.charts.numerals import change_in, shown
from softmeans.charts.palette import Legend
from softmeans.charts.runs import rounds_shown
from softmeans.charts.view import View
from softmeans.tables.wording import counted

SPECTRAL = "a first guess that follows chains of near neighbours (spectral clustering)"


def kernel_film(view: View, fit: KernelKMeansFit, legend: Legend, start: str = SPECTRAL) -> Film:
    rounds = np.array(rounds_shown(len(fit.steps)))
    steps = [fit.steps[r] for r in rounds]
    labels = np.array([step.labels[view.sample] for step in steps])
    before = np.array([fit.steps[max(r - 1, 0)].labels[view.sample] for r in rounds])
    plot = view.panel(view.cloud(list(labels), legend, ringed=labels != before))
    curve = progress_curve(
        "Inertia J in the kernel's space",
        counting_axis("Rounds done", 0, int(rounds[-1])),
        rounds,
        np.array([step.inertia for step in steps]),
    )
    captions = [f"Start: {start}."] + [
        f"{counted(fit.steps[r].switched, 'row')} (ringed) switched to the cluster whose rows they "
        f"most resemble. {change_in('J', fit.steps[r - 1].inertia, fit.steps[r].inertia)}."
        for r in rounds[1:]
    ]
    moved = np.count_nonzero(fit.labels != fit.steps[0].labels)
    captions[-1] = f"{'Done' if fit.converged else 'Stopped'} at J = {shown(fit.inertia)}. " + (
        f"The kernel moved {counted(int(moved), 'row')} from where the start had put them."
        if moved
        else "No row switched: the start found these clusters, and the kernel only kept them."
    )
    key = f"Rows count as alike within about {shown(fit.width, 2)}. {view.note} {view.units_note}"
    timeline = Timeline(captions, [f"Round {r}" for r in rounds], autoplay=True)
    return Film("Kernel k-means", [plot, curve], ["aab"], timeline, key=key)
