"""Signs of trouble in one column of numbers. Every function takes its values without gaps."""

import numpy as np

NINES = (
    99,
    99.9,
    99.99,
    999,
    999.9,
    999.99,
    9999,
    9999.9,
    9999.99,
    *(10**p - 1 for p in range(5, 10)),
)
LOW_CODES = frozenset(-code for code in (1, 9, 200, 888, 998, 8888, 9998, 32768, *NINES))
HIGH_CODES = frozenset(NINES)
FAR_ABOVE = 20  # times the largest other value: nearer than that, 9,999 may be a true price
WILD_WIDTHS = 4  # how far outside the bulk a wild value lies, in widths of the bulk
HEAVY_SKEW = 1.5  # an exponential distribution has 2


def probable_codes(values: np.ndarray) -> list[float]:
    """Values such as −999 that stand apart at either end, and so probably mean "missing"."""
    if not len(values):
        return []
    low, high = float(values.min()), float(values.max())
    suspects = [low] * (low in LOW_CODES) + [high] * (high in HIGH_CODES)
    return [code for code in suspects if _stands_apart(code, values)]


def certain_codes(values: np.ndarray) -> list[float]:
    """The probable codes that no measurement would repeat, so nobody need be asked."""
    return [
        code
        for code in probable_codes(values)
        if np.count_nonzero(values == code) > 1
        and (code <= -99 or code >= max(9999, FAR_ABOVE * values[values != code].max()))
    ]


def _stands_apart(code: float, values: np.ndarray) -> bool:
    rest = values[values != code]
    if not len(rest):
        return False
    low, high = rest.min(), rest.max()
    if not np.any((low < rest) & (rest < high)):
        return False  # with so few distinct values, a code looks like any other
    gap = max(low - code, code - high)
    only_negative = code < 0 <= low and len(values) - len(rest) > 1
    return bool(gap > high - low or (only_negative and gap > 1))


def fences(values: np.ndarray) -> tuple[float, float]:
    """The limits beyond which a value is wild.

    The bulk is all but 2% at each end, not the middle half, so that a small far cluster is safe.
    """
    n = len(values)
    if n:
        tail = min(max(3, n // 50), n // 8)
        low, high = np.partition(values, [tail, n - 1 - tail])[[tail, n - 1 - tail]].tolist()
        if high > low and not is_constant(np.array([low, high])):
            return low - WILD_WIDTHS * (high - low), high + WILD_WIDTHS * (high - low)
    return -np.inf, np.inf


def skewness(values: np.ndarray) -> float:
    if is_constant(values):
        return 0.0
    deviations = (values - values.mean()) / np.ptp(values)
    squares = deviations**2
    return float(np.mean(squares * deviations) / squares.mean() ** 1.5)


def is_constant(values: np.ndarray) -> bool:
    """Whether the values differ by no more than the rounding of arithmetic."""
    if not len(values):
        return True
    low, high = float(values.min()), float(values.max())
    size = max(-low, high)
    if size < 1e-12:
        # What is left of 0.1 + 0.2 − 0.3 is a whole number of binary places; small data is not.
        places = values * 2.0**62
        if np.allclose(places, places.round(), rtol=1e-12, atol=0):
            return True
    return high - low <= 1e-13 * size
