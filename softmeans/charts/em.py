"""EM for a Gaussian mixture as a film."""

from collections.abc import Sequence

import numpy as np

from algorithms import MixtureFit
from softmeans.charts.axes import counting_axis
from softmeans.charts.curves import progress_curve, share_bars
from softmeans.charts.film import Mark
from softmeans.charts.geometry import center_markers, spread_paths
from softmeans.charts.numerals import change_in, shown
from softmeans.charts.palette import Legend
from softmeans.charts.runs import RunFrames, rounds_shown
from softmeans.charts.shading import density_shading
from softmeans.charts.view import View
from softmeans.results.mixed_mixture import memberships_under
from softmeans.tables.wording import counted, listed

SURE = 0.9  # a row with no responsibility this high is "shared"


def em_run(
    view: View, fit: MixtureFit, legend: Legend, rounds: Sequence[int] | None = None
) -> RunFrames:
    steps, last, rows = fit.steps, len(fit.steps) - 1, view.sampled
    rounds = rounds_shown(len(steps)) if rounds is None else rounds
    rounds = list(dict.fromkeys(min(r, last) for r in rounds))
    likelihoods = np.array([step.log_likelihood for step in steps]) + view.prepared.log_jacobian
    soft = [memberships_under(steps[r], rows) for r in rounds]

    # A round's E-step recolours the rows; its M-step then moves to the next parameters.
    picks, states, ticks = [0], [0], ["Start"]
    part = "Gaussian" if all(f.level is None for f in rows.features) else "component"
    captions = [f"Start: {counted(len(fit.weights), part)} placed, and no row assigned yet."]
    for state, (r, shares) in enumerate(zip(rounds, soft, strict=True), start=1):
        picks += [r, r + 1]
        states += [state, state]
        ticks += [f"Round {r + 1}: E-step", f"Round {r + 1}: M-step"]
        captions += [_e_step(part, shares), _m_step(part, *likelihoods[[r, min(r + 1, last)]])]
    del picks[-1], states[-1], ticks[-1], captions[-1]
    captions[-1] = _ending(fit, legend, shown(likelihoods[-1], 6))

    weights, means, covariances = (
        np.array([getattr(steps[i], name) for i in picks])
        for name in ("weights", "means", "covariances")
    )
    marks: list[Mark] = [
        *spread_paths(view, means, covariances, weights, legend),
        center_markers(view, means, legend, trail=True),
    ]
    key = "The dashed line is the mixture's density."
    if view.dimensions > 1:
        key = "Shading is the mixture's density. Ellipses lie 1 and 2 standard deviations out."
        distinct, entries = np.unique(picks, return_inverse=True)
        marks.insert(
            0, density_shading(view, [steps[i] for i in distinct], entries.tolist(), legend)
        )
    plot = view.panel(view.cloud([None, *soft], legend, states=states), marks)
    title, xaxis = "Log-likelihood: higher fits better", counting_axis("Rounds done", 0, last)
    side_panels = [
        progress_curve(title, xaxis, np.array(picks), likelihoods[picks]),
        share_bars("Weights: each cluster's share of the rows", weights, legend),
    ]
    return RunFrames(
        "EM",
        plot,
        side_panels,
        captions,
        ticks,
        means[:, legend.order],
        picks,
        f"{key} {view.note}",
    )


def _e_step(part: str, shares: np.ndarray) -> str:
    unsure = np.mean(shares.max(axis=1) < SURE)
    return (
        f"E-step: each row is shared among the {part}s by how well each explains it, and "
        f"blends their colours. {unsure:.0%} of the dots are under {SURE:.0%} sure."
    )


def _m_step(part: str, before: float, after: float) -> str:
    rise = change_in("The log-likelihood, how well they explain the data,", before, after)
    return f"M-step: each {part} moves and reshapes to fit its share of the rows. {rise}."


def _ending(fit: MixtureFit, legend: Legend, likelihood: str) -> str:
    if collapsed := sorted(np.array(legend.numbers)[fit.collapsed] + 1):
        return (
            f"Collapsed: too few distinct rows are left in cluster {listed(collapsed)}, so the "
            f"log-likelihood of {likelihood} flatters. Try a new start or a smaller K."
        )
    if not fit.converged:
        return f"Stopped at the limit on rounds, with the log-likelihood at {likelihood}."
    return f"Done: the log-likelihood has settled at {likelihood}. Another start may end higher."
