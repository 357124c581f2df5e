"""Numbers as they are written in a sentence."""

from math import floor, log10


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
