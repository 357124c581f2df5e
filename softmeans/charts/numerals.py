"""Numbers as they are shown to a reader."""

from math import floor, log10


def change_in(name: str, before: float, after: float) -> str:
    """Such as "J falls to 15,103.7", with as many digits as it takes to see that it did."""
    if abs(after - before) <= 1e-12 * abs(after):
        return f"{name} stays at {shown(after)}"
    digits = max(5, 2 + floor(log10(abs(after / (after - before)) or 1)))
    return f"{name} {'falls' if after < before else 'rises'} to {shown(after, digits)}"


def shown(value: float, digits: int = 5) -> str:
    """So many significant digits, without an exponent unless the number is extreme."""
    if 9e-7 <= abs(value) < 1e12:
        text = f"{value:,.{max(digits - 1 - floor(log10(abs(value))), 0)}f}"
        text = text.rstrip("0").rstrip(".") if "." in text else text
    else:
        text = f"{value + 0.0:.{min(digits, 3)}g}"
    return text.replace("-", "−")
