"""Numbers as they are shown to a reader."""

from math import floor, log10


def shown(value: float, digits: int = 5) -> str:
    """So many significant digits, without an exponent unless the number is extreme."""
    if 9e-7 <= abs(value) < 1e12:
        text = f"{value:,.{max(digits - 1 - floor(log10(abs(value))), 0)}f}"
        text = text.rstrip("0").rstrip(".") if "." in text else text
    else:
        text = f"{value + 0.0:.{min(digits, 3)}g}"
    return text.replace("-", "−")
