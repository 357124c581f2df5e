"""What the films of an iterating algorithm share."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from softmeans.charts.film import Film, Panel, Timeline

EVERY_ROUND_UP_TO = 20
MOST_ROUNDS = 32


@dataclass(frozen=True, eq=False)
class RunFrames:
    """One algorithm's frames: its start, then two half-steps a round."""

    name: str
    plot: Panel
    side_panels: Sequence[Panel]
    captions: Sequence[str]
    ticks: Sequence[str]
    centers: np.ndarray  # (frames, k, d), in the order of their numbers
    steps: Sequence[int]  # for each frame, its place in the fit's steps
    key: str = ""


def rounds_shown(count: int) -> list[int]:
    """Which rounds get frames. A long run's slow tail is shown at growing intervals."""
    if count <= MOST_ROUNDS:
        return list(range(count))
    tail = np.geomspace(EVERY_ROUND_UP_TO, count - 1, MOST_ROUNDS - EVERY_ROUND_UP_TO)
    return sorted({*range(EVERY_ROUND_UP_TO), *np.rint(tail).astype(int).tolist()})


def run_film(run: RunFrames) -> Film:
    grid = [f"aa{letter}" for letter in "bcd"[: len(run.side_panels)]]
    timeline = Timeline(run.captions, run.ticks, autoplay=True)
    return Film(run.name, [run.plot, *run.side_panels], grid, timeline, key=run.key)


def looping_film(run: RunFrames) -> Film:
    """The plot alone, over and over."""
    timeline = Timeline(run.captions, run.ticks, autoplay=True, loop=True)
    return Film(run.name, [run.plot], timeline=timeline, key=run.key)
