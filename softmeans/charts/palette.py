"""Cluster colours, and the legend that ties a cluster to its colour, number and name."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

# Okabe and Ito's colour-blind-safe set, then some of Paul Tol's, with the lightest and darkest
# nudged to show on both themes. Past twelve they repeat, and the numbers tell clusters apart.
HUES = (
    *("#1f7fc4", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#6cc3f0"),
    *("#d4c52a", "#7a62d8", "#b03a6b", "#5fcdb9", "#8a8a2c", "#a0714f"),
)
NEUTRAL = "#8b93a7"
ACCENT = "#6772e5"
INK, PAPER = "#0e1322", "#ffffff"  # in the app, the player puts its theme's in their place


def rgb(colors: Sequence[str]) -> np.ndarray:
    return np.array([list(bytes.fromhex(color[1:])) for color in colors], dtype=np.uint8)


def translucent(color: str, opacity: float) -> str:
    red, green, blue = rgb([color])[0]
    return f"rgba({red}, {green}, {blue}, {opacity})"


def shade(offset: float) -> str:
    """A cell's background: orange above the usual and blue below it, fully so at 2 sds."""
    return translucent(HUES[1] if offset > 0 else HUES[5], round(0.6 * min(abs(offset) / 2, 1), 2))


def readable_on(colors: Sequence[str]) -> list[str]:
    return ["black" if light > 125 else "white" for light in rgb(colors) @ [0.3, 0.59, 0.11]]


@dataclass(frozen=True)
class Legend:
    """How each cluster of a fit appears, in the fit's own order. Both count from 0."""

    numbers: Sequence[int]
    hues: Sequence[int]

    @classmethod
    def plain(cls, k: int) -> Self:
        return cls(range(k), range(k))

    @classmethod
    def matched(cls, order: np.ndarray) -> Self:
        """The fit's cluster `order[j]` takes the j-th number and colour."""
        places = np.argsort(order).tolist()
        return cls(places, places)

    @property
    def order(self) -> np.ndarray:
        """The fit's clusters, sorted by their numbers."""
        return np.argsort(self.numbers)

    @property
    def colors(self) -> list[str]:
        return [HUES[hue % len(HUES)] for hue in self.hues]

    @property
    def labels(self) -> list[str]:
        return [str(number + 1) for number in self.numbers]
