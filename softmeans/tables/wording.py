"""Counts, lists and numbers as they are written in a sentence."""

from collections.abc import Iterable
from math import floor, log10

from softmeans.tables.reading import wording
from softmeans.tables.reading.wording import counted

__all__ = ["counted", "listed", "quoted", "rounded", "written"]


def listed(words: Iterable[str]) -> str:
    items = list(words)
    return wording.listed(items) if items else ""


def quoted(names: Iterable[str]) -> str:
    return listed(map(wording.quoted, names))


def written(value: float) -> str:
    """A value from the table, with nothing rounded away."""
    return f"{value:,.12g}".replace("-", "−")


def rounded(value: float, difference: float) -> str:
    """Three digits, or as many more as it takes to show a difference of the given size."""
    size, difference = abs(value), abs(difference)
    step = min(max(size, difference) / 100, difference / 2 or size / 100)
    if not step:
        return "0"
    return written(round(value, -floor(log10(step))) + 0.0)
