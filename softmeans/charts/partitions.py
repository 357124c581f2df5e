"""Finished clusterings: one as a still, or one for each K with colours that carry over."""

from collections.abc import Sequence

import numpy as np

from algorithms import match_clusters
from softmeans.charts.film import Markers, Panel
from softmeans.charts.geometry import center_markers
from softmeans.charts.palette import Legend
from softmeans.charts.view import View

LabelsAndCenters = tuple[np.ndarray, np.ndarray]  # the labels of a view's sample, and the centres


def partition_panel(view: View, state: np.ndarray, centers: np.ndarray, legend: Legend) -> Panel:
    return view.panel(view.cloud([state], legend), [center_markers(view, centers[None], legend)])


def partitions_panel(
    view: View,
    partitions: Sequence[LabelsAndCenters],
    anchor: int,
    opening: LabelsAndCenters | None = None,
) -> Panel:
    """A frame for each of K = 1, 2, ..., after an optional opening one with the anchor's K."""
    legends = inherited_legends(partitions, anchor)
    frames = list(zip(partitions, legends, strict=True))
    if opening:
        frames.insert(
            0, (opening, inherited_legend(opening, partitions[anchor][0], legends[anchor]))
        )

    # One marker a hue, so that a centre glides to wherever its colour goes next.
    points = np.full((len(frames), len(partitions), 2), np.nan)
    labels = np.full(points.shape[:2], "", dtype=object)
    for i, ((_, centers), legend) in enumerate(frames):
        points[i, legend.hues], labels[i, legend.hues] = view.project(centers), legend.labels
    markers = Markers(points, Legend.plain(len(partitions)).colors, labels.tolist(), "centre")
    cloud = view.cloud([state for (state, _), _ in frames], [legend for _, legend in frames])
    return view.panel(cloud, [markers])


def inherited_legends(partitions: Sequence[LabelsAndCenters], anchor: int) -> list[Legend]:
    """The anchor has its usual colours, and each neighbour inherits those that it can."""
    legends = {anchor: Legend.plain(anchor + 1)}
    for i in [*range(anchor + 1, len(partitions)), *range(anchor - 1, -1, -1)]:
        known = i - 1 if i > anchor else i + 1
        legends[i] = inherited_legend(partitions[i], partitions[known][0], legends[known])
    return [legends[i] for i in range(len(partitions))]


def inherited_legend(
    partition: LabelsAndCenters, known_labels: np.ndarray, known: Legend
) -> Legend:
    labels, centers = partition
    hues = [*known.hues, max(known.hues) + 1]
    order = match_clusters(labels, known_labels, max(len(centers), len(known.hues)))
    return Legend(range(len(centers)), [hues[j] for j in np.argsort(order)[: len(centers)]])
