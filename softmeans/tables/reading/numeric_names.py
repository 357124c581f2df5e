"""Numbers that name columns: years, column numbers, wavelengths."""

import re
from itertools import pairwise

YEAR = re.compile(r"(?:1[89]|2[01])\d\d")
PLAIN_NUMBER = re.compile(r"\d{1,9}(?:\.\d{1,9})?")
LONGEST_YEAR_STEP = 20


def are_numeric_names(numbers: list[str], values: list[str], beside_words: bool) -> bool:
    """Whether a row's numbers are too orderly to be data, given the values beneath them."""
    if not numbers or not values or not all(map(PLAIN_NUMBER.fullmatch, numbers)):
        return False
    steps = {round(float(right) - float(left), 6) for left, right in pairwise(numbers)}
    values_are_fractions = 2 * sum(map(str.isdigit, values)) < len(values)
    alone_in_being_whole = all(map(str.isdigit, numbers)) and values_are_fractions
    stand_out = beside_words or alone_in_being_whole

    if all(map(YEAR.fullmatch, numbers)):
        are_close = bool(steps) and max(map(abs, steps)) <= LONGEST_YEAR_STEP
        values_are_years = 2 * sum(bool(YEAR.fullmatch(value)) for value in values) >= len(values)
        return (are_close or stand_out) and not values_are_years
    if min(steps, default=0) <= 0:
        return False
    # The fewer or the less evenly spaced they are, the more easily they ascend by chance.
    if len(steps) > 1:
        return stand_out and len(numbers) >= 4
    return len(numbers) >= 5 or (stand_out and (len(numbers) >= 3 or numbers == ["0", "1"]))
