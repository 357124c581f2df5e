"""Counts, lists and numbers as they are written in a sentence."""

from collections.abc import Iterable
from math import floor, log10


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(words: Iterable[str], most: int = 6) -> str:
    items = list(words)
    if len(items) > most:
        items[most - 1 :] = [f"{len(items) - most + 1} more"]
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def quoted(names: Iterable[str]) -> str:
    return listed(f"“{name}”" for name in names)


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
