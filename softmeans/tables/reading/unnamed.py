"""Keys and class labels in a table with no header, where only place and values give them away.

Data sets published that way keep a key first, and the class, as small codes, last or first.
"""

import pandas as pd

SAMPLE_ROWS = 1000


def unnamed_keys_and_classes(frame: pd.DataFrame, candidates: list[str]) -> dict[str, str]:
    if len(candidates) < 3:  # with fewer, every column is needed
        return {}
    first, last = frame.columns[0], frame.columns[-1]
    reasons = {}
    for name in {first, last}.intersection(candidates):
        column, others = frame[name], frame.iloc[:SAMPLE_ROWS][candidates].drop(columns=name)
        if column.dtype.kind != "i":
            continue
        if name == first and _is_key(column, others):
            reasons[name] = "probably an identifier"
        elif _is_class(column, others, is_last=name == last):
            reasons[name] = "probably class labels"
    return reasons


def _is_key(column: pd.Series, others: pd.DataFrame) -> bool:
    """Long numbers, nearly all different, that dwarf everything beside them."""
    dwarfs = column.median() >= max(100_000, 100 * others.abs().median().max())
    return bool(dwarfs and column.min() > 0 and column.nunique() >= 0.9 * len(column))


def _is_class(column: pd.Series, others: pd.DataFrame, is_last: bool) -> bool:
    """Small codes that come in blocks, or are far fewer than the values beside them."""
    classes = column.nunique()
    if not column.between(-1, 100).all() or 5 * classes > len(column):
        return False
    in_blocks = (column.diff() != 0).sum() == classes
    stands_out = is_last and classes <= 10 and others.nunique().median() >= 4 * classes
    return bool(in_blocks or stands_out)
