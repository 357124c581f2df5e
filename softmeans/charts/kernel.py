"""Kernel k-means as a film. It has no centres, so only the colours move."""

import numpy as np

from algorithms import KernelKMeansFit
from softmeans.charts.axes import counting_axis
from softmeans.charts.curves import progress_curve
from softmeans.charts.film import Film, Timeline
from softmeans.charts.numerals import shown
from softmeans.charts.palette import Legend
from softmeans.charts.runs import rounds_shown
from softmeans.charts.view import View
from softmeans.tables.wording import counted


def kernel_film(view: View, fit: KernelKMeansFit, legend: Legend) -> Film:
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
    captions = [
        f"{counted(step.switched, 'row')} (ringed) switched to the cluster whose rows they most "
        f"resemble. J falls to {shown(step.inertia)}."
        for step in steps
    ]
    captions[0] = "Start: a first guess, from the broad pattern of which rows resemble which."
    captions[-1] = (
        f"{'Done' if fit.converged else 'Stopped'} at J = {shown(fit.inertia)}. Rows count as "
        f"alike within a distance of about {shown(fit.width, 2)}, so a cluster can take any shape."
    )
    timeline = Timeline(captions, [f"Round {r}" for r in rounds], autoplay=True)
    return Film("Kernel k-means", [plot, curve], ["aab"], timeline)
