"""Lloyd's algorithm on four rows, from three starts."""

from functools import cache

import numpy as np

from algorithms import KMeansFit, fit_kmeans, replay_labels, soft_assign
from softmeans.charts.film import Film, Mark, Markers, Panel, Timeline
from softmeans.charts.geometry import cell_paths, center_markers
from softmeans.charts.numerals import shown
from softmeans.charts.palette import INK, Legend
from softmeans.lessons.lesson import Lesson, Slide, number_line
from softmeans.tables.wording import listed

ROWS = np.array([[0.0], [1], [2], [3]])
STARTS = ((0, 1.1), (3, 1.9), (0.5, 2.5))


@cache
def three_runs() -> Film:
    fits = [fit_kmeans(ROWS, 2, init=np.array(start)[:, None]) for start in STARTS]
    endings = listed([shown(fit.inertia) for fit in fits])
    captions = [
        "Three starts on the same four rows, 0, 1, 2 and 3.",
        "Assign: every row takes its nearest centre.",
        "Update: each centre moves to the mean of its rows.",
        f"Assign: no row has a strictly nearer centre, so all three stop, at J = {endings}.",
    ]
    timeline = Timeline(captions, ["Start", "Assign", "Update", "Assign"])
    return Film("The start decides the end", [_run(fit) for fit in fits], ["a", "b", "c"], timeline)


def _run(fit: KMeansFit) -> Panel:
    view, legend = number_line(ROWS[:, 0].tolist(), [-0.5, 3.5]), Legend.plain(2)
    steps = [fit.steps[0], *fit.steps]
    centers = np.array([step.centers for step in steps])
    markers = center_markers(view, centers, legend)
    markers.points[..., 1] = 0.6  # clear of the rows

    tied = soft_assign(ROWS, fit.centers, 0).max(axis=1) < 1
    ringed = np.zeros((len(steps), len(ROWS)), dtype=bool)
    ringed[-1] = tied
    ties = np.where(ringed[..., None], view.dots + np.array([0, 0.2]), np.nan)
    scores = [[""], *([f"J = {shown(step.inertia)}"] for step in fit.steps)]
    marks: list[Mark] = [
        *cell_paths(view, centers, legend),
        markers,
        Markers(ties, [INK], [["a tie: it stays"] * len(ROWS)], "text"),
        Markers(np.array([[[3.3, 0.4]]]), [INK], scores, "text"),
    ]
    cloud = view.cloud([None, *replay_labels(ROWS, fit.steps)], legend, ringed=ringed)
    return view.panel(cloud, marks, title=f"From {listed([shown(x) for x in centers[0, :, 0]])}")


THE_START_DECIDES = Lesson(
    "The start decides the end",
    [
        Slide(
            "k-means lowers the inertia J, the sum of squared distances from rows to their "
            "centres. It only ever steps downhill, so it stops in the first dip that it meets. "
            "That is why real fits try many starts.",
            r"J = \sum_i \lVert x_i - \mu_{c(i)} \rVert^2",
            "J = Σᵢ ‖xᵢ − μ(i)‖²",
            three_runs,
        )
    ],
)
