"""Rows that sum up the others. Only arithmetic shows one; a label just lowers the bar."""

import re

import numpy as np
import pandas as pd

from softmeans.tables.reading.strings import Mask, Strings, matches

TOTAL = (
    r"(?i)\b(?:sub)?tota+l|\bsum(?:me|m?a)?\b|summe\b|gesamt|ergebnis|итого|всего|[合总小][计計]"
)
STATISTIC = r"(?i)^\W*(?:average|avg|mean|median|mittel|moyenne|(?:all|min|max|count|n|sd|st)\b)"
LABEL_COLUMNS = 2
LAST_ROWS = 8  # that may be a total, an average, a minimum and so on
LONGEST_SECTION = 500  # rows
MOST_COLUMNS = 50  # that are added up
FEWEST_ADDENDS = 4  # among fewer rows, one is too often the sum of the others by chance
SMALLEST_SUM = 10  # and so is a small count
TOLERANCE = 1e-3  # totals are computed before the parts are rounded


@np.errstate(all="ignore")
def find_totals(frame: pd.DataFrame, cells: dict[str, Strings]) -> Mask:
    numbers = [
        frame[name].to_numpy(float) for name in frame.select_dtypes("number").columns[:MOST_COLUMNS]
    ]
    called_total = _labelled(frame, cells, TOTAL)
    called_total[_section_ends(numbers)] = True
    hinted = called_total | _labelled(frame, cells, STATISTIC)
    totals = _subtotals(numbers, called_total) if called_total.any() else called_total
    rows = np.flatnonzero(~totals)
    for count in range(min(LAST_ROWS, len(rows) - 1), 0, -1):
        last, others = rows[-count:], rows[:-count]
        if (
            _sums_up(numbers, last[0], others, hinted, bool(totals.any()))
            and hinted[last[1:]].all()
        ):
            totals[last] = True
            break
    rows = np.flatnonzero(~totals)
    totals[rows[0]] = _sums_up(numbers, rows[0], rows[1:], hinted, False)
    return totals


def _labelled(frame: pd.DataFrame, cells: dict[str, Strings], pattern: str) -> Mask:
    found = np.zeros(len(frame), bool)
    for name in frame.columns[:LABEL_COLUMNS]:
        if frame[name].dtype.kind not in "if" or frame[name].hasnans:
            found |= matches(cells[name], pattern)
    return found


def _section_ends(numbers: list[np.ndarray]) -> list[int]:
    """Subtotals under any label: from top to bottom, each row that sums those since the last."""
    ends: list[int] = []
    start, length = 0, len(numbers[0]) if len(numbers) > 1 else 0
    while start < length:
        section = np.nan_to_num([values[start : start + LONGEST_SECTION] for values in numbers])
        sums = np.isclose(2 * section, section.cumsum(axis=1), TOLERANCE / 2, 0)
        sums &= np.abs(section) >= SMALLEST_SUM
        found = np.flatnonzero(sums.sum(axis=0)[2:] >= max(2, len(numbers) / 2))
        if not len(found):
            break
        ends.append(start + 2 + int(found[0]))
        start = ends[-1] + 1
    return ends if len(ends) > 1 and length - start <= LAST_ROWS else []


def _subtotals(numbers: list[np.ndarray], suspects: Mask) -> Mask:
    """The suspects that add up the rows since the one before, or all the other rows."""
    agreeing, present = np.zeros((2, suspects.sum()), np.intp)
    for values in numbers:
        running = np.nancumsum(np.where(suspects, 0, values))
        claimed, sections = values[suspects], np.diff(running[suspects], prepend=0)
        adds_up = np.isclose(claimed, sections, TOLERANCE, 0)
        adds_up |= np.isclose(claimed, running[-1], TOLERANCE, 0)
        telling = np.nan_to_num(claimed) != 0
        agreeing += telling & adds_up
        present += telling
    sums = (agreeing >= 1) & (2 * agreeing >= present)  # the rest may be averages
    found = np.zeros(len(suspects), bool)
    found[suspects] = sums & (2 * sums.sum() >= len(sums) - LAST_ROWS)  # or it is chance
    return found if not found.all() else ~found


def _sums_up(
    numbers: list[np.ndarray], row: int, others: np.ndarray, hinted: Mask, below_a_total: bool
) -> bool:
    """Whether a row holds the others' sums. Averages alone count under a label that they lack."""
    claims = [(values[row], values) for values in numbers if np.nan_to_num(values[row]) != 0]
    is_hinted = bool(hinted[row] and hinted[others].sum() <= len(others) // 1000)
    if not claims or len(others) < (2 if is_hinted else FEWEST_ADDENDS):
        return False
    sums = averages = 0
    for claim, values in claims:
        if not is_hinted and len(others) > 1000 and not _stands_out(claim, values[others[:1000]]):
            continue
        if len(known := (parts := values[others])[~np.isnan(parts)]):
            sums += bool(
                np.isclose(claim, known.sum(), TOLERANCE, 0) and np.count_nonzero(known) > 1
            )
            averages += _is_statistic(claim, known, below_a_total)
    all_explained = sums + averages >= len(claims)
    if is_hinted:
        return 2 * sums >= len(claims) or all_explained
    convincing = (sums >= 2 and 2 * sums >= len(claims)) or (
        sums >= 1 and all_explained and len(claims) >= min(2, len(numbers))
    )
    return convincing and max(abs(claim) for claim, _ in claims) >= SMALLEST_SUM


def _stands_out(claim: float, sample: np.ndarray) -> bool:
    """A quick look, which spares adding up a long column."""
    return bool(abs(claim) > np.abs(np.nan_to_num(sample)).max())


def _is_statistic(claim: float, values: np.ndarray, any_kind: bool) -> bool:
    decimals = len(re.sub(r"^[^.]*\.?", "", f"{claim:.10g}"))
    found = [values.mean(), np.median(values)]
    if any_kind and len(values) > 1:
        found += [values.min(), values.max(), len(values), values.std(ddof=1)]
    return bool(np.isclose(claim, found, 0, 0.51 * 10.0**-decimals).any())
