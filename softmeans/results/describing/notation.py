"""How one line of figures is written: all to the same digits, wherever they appear."""

from collections.abc import Callable
from functools import partial
from math import floor, log10

import numpy as np

from softmeans.tables.cells import date_of
from softmeans.tables.wording import written

Notation = Callable[[float], str]


def notation_for(kind: str, values: np.ndarray, spread: float = 0.0) -> Notation:
    """Enough digits to tell these values apart, but none far finer than the rows' `spread`."""
    values = values[np.isfinite(values)]
    largest = float(np.abs(values).max(initial=0))
    if kind == "share":
        return partial(percentage, decimals=int(largest < 0.1))
    if kind == "date":
        return partial(_date, style="%Y-%m-%d" if np.ptp(values) > 2 else "%Y-%m-%d %H:%M")
    if not largest:
        return partial(fixed, decimals=0)
    smallest, apart = np.abs(values).min(), np.ptp(values) or largest
    finest = max(spread / 500, largest * 1e-12)
    step = min(largest / 100, max(min(apart / 5, smallest / 10), finest))
    decimals = -floor(log10(step))
    while decimals > 0 and all(round(v, decimals) == round(v, decimals - 1) for v in values):
        decimals -= 1
    return partial(fixed, decimals=max(decimals, 0), grouped=not _could_be_years(values))


def exact_notation(kind: str, values: np.ndarray) -> Notation:
    """For thresholds, which must be applied as they are written."""
    if kind == "date":
        return partial(_date, style="%Y-%m-%d %H:%M:%S" if (values % 1).any() else "%Y-%m-%d")
    return "{:.12g}".format if _could_be_years(values) else written


def _could_be_years(values: np.ndarray) -> bool:
    return bool(values.min() > 1800 and values.max() < 2100)


def fixed(value: float, decimals: int, grouped: bool = True) -> str:
    if np.isnan(value):
        return ""
    is_extreme = decimals > 12 or abs(value) >= 1e15
    style = ".4g" if is_extreme else f"z{',' * grouped}.{decimals}f"
    return format(value, style).replace("-", "−")


def percentage(share: float, decimals: int = 0) -> str:
    """Only none is 0%, and only all is 100%."""
    if np.isnan(share):
        return ""
    least = 0.01 / 10**decimals
    if 1e-9 < share < least / 2:
        return f"<{least:.{decimals}%}"
    if 1e-9 < 1 - share < least / 2:
        return f">{1 - least:.{decimals}%}"
    return f"{share:z.{decimals}%}"


def _date(days: float, style: str) -> str:
    return "" if np.isnan(days) else f"{date_of(days):{style}}"
