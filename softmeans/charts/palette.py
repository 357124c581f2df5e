"""Cluster colours, and the legend that ties a cluster to its colour, number and name."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

# Each has a contrast of 3 to 1 on both themes. Four are after Okabe and Ito, and each later one is
# as far as it can be from those before it, colour blindness included. Past twelve they repeat.
HUES = (
    *("#1f7fc4", "#c98500", "#009e73", "#cc79a7", "#be280f", "#875082"),
    *("#9182ff", "#376e41", "#7346cd", "#c346af", "#fa556e", "#917d3c"),
)
ABOVE, BELOW = "#e69f00", "#6cc3f0"  # the usual, as a shade behind text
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
    return translucent(ABOVE if offset > 0 else BELOW, round(0.6 * min(abs(offset) / 2, 1), 2))


def readable_on(colors: Sequence[str]) -> list[str]:
    luminances = (rgb(colors) / 255) ** 2.2 @ [0.2126, 0.7152, 0.0722]
    return ["black" if luminance > 0.22 else "white" for luminance in luminances]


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
