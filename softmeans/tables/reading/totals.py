"""Totals that only arithmetic reveals: subtotals, and a last row with no label that we know."""

import numpy as np
import pandas as pd

from softmeans.tables.reading.strings import Mask, Strings, matches

TOTAL_WORD = r"(?i)\b(?:sub-?)?totals?\b|summe\b|gesamt|ergebnis"
LABEL_COLUMNS = 2
FEWEST_ADDENDS = 4  # among fewer rows, one is too often the sum of the others by chance
TOLERANCE = 1e-3  # totals are computed before the parts are rounded


def find_totals(frame: pd.DataFrame, cells: list[Strings]) -> Mask:
    numbers = frame.select_dtypes("number")
    labelled = np.zeros(len(frame), bool)
    for column in cells[:LABEL_COLUMNS]:
        labelled |= matches(column, TOTAL_WORD)
    suspects = labelled.copy()
    suspects[-1] |= len(frame) > FEWEST_ADDENDS
    at = np.flatnonzero(suspects)

    present, agreeing = np.zeros((2, len(at)), int)
    for name in numbers:
        values = numbers[name].to_numpy(float)
        running = np.nancumsum(np.where(suspects, 0, values))
        subtotals = np.diff(running[at], prepend=0)
        claimed = values[at]
        adds_up = np.isclose(claimed, subtotals, TOLERANCE, 0)
        adds_up |= np.isclose(claimed, running[-1], TOLERANCE, 0)
        telling = np.nan_to_num(claimed) != 0
        present += telling
        agreeing += telling & adds_up

    # Some columns of a total are averages. A row without the label needs more proof.
    suspects[at] = np.where(
        labelled[at],
        (agreeing >= 1) & (2 * agreeing >= present),
        (agreeing >= 2) & (3 * agreeing >= 2 * present),
    )
    return suspects
