"""Totals that only arithmetic reveals: subtotals, and a last row with no label that we know."""

import numpy as np
import pandas as pd

from softmeans.tables.reading.strings import Indices, Mask, Strings, matches

TOTAL_WORD = r"(?i)\b(?:sub-?)?totals?\b|summe\b|gesamt|ergebnis"
LABEL_COLUMNS = 2
FEWEST_ADDENDS = 4  # among fewer rows, one is too often the sum of the others by chance
TOLERANCE = 1e-3  # totals are computed before the parts are rounded


def find_totals(frame: pd.DataFrame, cells: dict[str, Strings]) -> Mask:
    numbers = frame.select_dtypes("number")
    totals = np.zeros(len(frame), bool)
    for name in frame.columns[:LABEL_COLUMNS]:
        if name not in numbers or frame[name].hasnans:
            totals |= matches(cells[name], TOTAL_WORD)
    if totals.any():
        agreeing, present = _sums_that_agree(numbers, totals)
        totals[totals] = (agreeing >= 1) & (2 * agreeing >= present)  # the rest may be averages
    elif len(frame) > FEWEST_ADDENDS:
        totals[-1] = True
        agreeing, present = _sums_that_agree(numbers, totals)
        totals[totals] = (agreeing >= 2) & (3 * agreeing >= 2 * present)
    return totals


@np.errstate(over="ignore", invalid="ignore")
def _sums_that_agree(numbers: pd.DataFrame, suspects: Mask) -> tuple[Indices, Indices]:
    """For each suspect, the columns in which it sums its section or the table, and all it fills."""
    agreeing, present = np.zeros((2, suspects.sum()), np.intp)
    for name in numbers:
        values = numbers[name].to_numpy(float)
        running = np.nancumsum(np.where(suspects, 0, values))
        claimed, sections = values[suspects], np.diff(running[suspects], prepend=0)
        adds_up = np.isclose(claimed, sections, TOLERANCE, 0)
        adds_up |= np.isclose(claimed, running[-1], TOLERANCE, 0)
        telling = np.nan_to_num(claimed) != 0
        agreeing += telling & adds_up
        present += telling
    return agreeing, present
