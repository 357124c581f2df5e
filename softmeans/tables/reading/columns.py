"""Give each column its type, numbers, dates or text, and report what did not fit."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.typing import NDArray

from softmeans.tables.reading.cells import MISSING_NUMBER, MISSING_TEXT
from softmeans.tables.reading.dates import look_like_dates, read_dates
from softmeans.tables.reading.marks import settle_marks
from softmeans.tables.reading.numbers import Numbers, read_numbers
from softmeans.tables.reading.strings import (
    STRING,
    Mask,
    Strings,
    among,
    blanked,
    matches,
    sample,
    trimmed,
)
from softmeans.tables.table import Dialect
from softmeans.tables.wording import LONGEST_LIST, all_quoted, counted, quoted

THREADS = 2  # Arrow releases the interpreter lock; each thread holds copies of one column
STRAY_SHARE = 0.2
CODE = r"^(?:[A-Z]+\d{3,}|\d{3,}[A-Z]+)$"
NON_ANSWERS = 6  # kinds, such as "refused" and "don't know"
LARGEST_EXACT_FLOAT = 2**53


def type_columns(
    columns: dict[str, pa.ChunkedArray],
    dialect: Dialect,
    place: Callable[[int], str],
    notes: list[str],
) -> tuple[pd.DataFrame, str | None]:
    """The typed frame and its main decimal mark. `place` says where a row is in the file."""
    with ThreadPoolExecutor(THREADS) as pool:
        # On short columns, threads would only queue for the interpreter.
        each: Any = pool.map if any(len(cells) > 5000 for cells in columns.values()) else map
        found = dict(zip(columns, each(_numbers_in, columns.values()), strict=True))
    numbers = {name: column for name, column in found.items() if column}
    marks = settle_marks(numbers, dialect, notes)
    values = {name: column.readings[marks[name]] for name, column in numbers.items()}
    _describe_symbols(numbers, notes)
    spellings = _describe_gaps(values, columns, place, notes)

    # NA can be North America. It is a gap among words only if the file's numbers use it so.
    missing = MISSING_TEXT | (spellings & {"NA"})
    typed = {
        name: _finished(values[name], cells) if name in values else _dates_or_text(cells, missing)
        for name, cells in columns.items()
    }
    marked = [marks[name] for name, n in numbers.items() if n.proven_marks or n.doubtful]
    decimal = max(".,", key=marked.count) if marked else None
    return pd.DataFrame(typed, copy=False), dialect.decimal or decimal


def as_text(cells: Strings) -> pd.Series:
    return pd.Series(pd.array(cells, dtype="str"), copy=False)


def _numbers_in(column: pa.ChunkedArray) -> Numbers | None:
    if pa.types.is_timestamp(column.type):
        return None
    if column.type != STRING:
        return Numbers({".": np.array(column.to_numpy(), dtype=np.float64)})
    cells = _present(column, MISSING_NUMBER)
    numbers = read_numbers(cells)
    if numbers is None:
        return None
    values = next(iter(numbers.readings.values()))
    if (readable := int(np.count_nonzero(~np.isnan(values)))) == len(values):
        return numbers
    strays = cells.filter(np.isnan(values)).drop_null()
    return numbers if readable > len(strays) and _are_strays(strays, readable) else None


def _are_strays(words: Strings, readable: int) -> bool:
    """A few words, a few kinds of non-answer, or bounds such as <0.1 stand for missing values."""
    # 85123A among 85123 makes codes of all.
    if matches(words, CODE).sum() >= max(3, readable / 100):
        return False
    if len(words) <= max(1, STRAY_SHARE * (readable + len(words))):
        return True
    are_answers = len(words.unique()) <= NON_ANSWERS and not matches(words, r"\d").any()  # not 3+
    return are_answers or bool(matches(words, "^[<>≤≥]").all())


def _present(cells: Strings, missing: frozenset[str]) -> Strings:
    cells = trimmed(cells)
    return blanked(cells, among(cells, missing))


def _finished(values: NDArray[np.float64], cells: pa.ChunkedArray) -> pd.Series:
    values[np.isinf(values)] = np.nan
    if not (values == np.rint(values)).all():
        return pd.Series(values, copy=False)
    if np.abs(values).max() < LARGEST_EXACT_FLOAT:
        return pd.Series(values.astype(np.int64), copy=False)
    try:
        return pd.Series(cells.cast(pa.int64()).to_numpy())  # long identifiers keep every digit
    except pa.ArrowInvalid:
        return pd.Series(values, copy=False)


def _dates_or_text(column: pa.ChunkedArray, missing: frozenset[str]) -> pd.Series:
    if pa.types.is_timestamp(column.type):
        return column.to_pandas()
    cells = _present(column, MISSING_NUMBER)
    examples = sample(cells)
    dates = read_dates(as_text(cells), examples) if look_like_dates(examples) else None
    return as_text(_present(column, missing)) if dates is None else dates


def _describe_symbols(numbers: dict[str, Numbers], notes: list[str]) -> None:
    if durations := [name for name, column in numbers.items() if column.is_duration]:
        notes.append(f"The times in {all_quoted(durations)} were read as seconds.")
    by_symbols: dict[tuple[str, ...], list[str]] = {}
    for name, column in numbers.items():
        if column.symbols:
            by_symbols.setdefault(tuple(column.symbols), []).append(name)
    for symbols, names in by_symbols.items():
        caveat = ", and nothing was converted from one to another" if len(symbols) > 1 else ""
        notes.append(
            f"The numbers in {all_quoted(names)} were read without their "
            f"{all_quoted(symbols)}{caveat}."
        )


def _describe_gaps(
    values: dict[str, NDArray[np.float64]],
    columns: dict[str, pa.ChunkedArray],
    place: Callable[[int], str],
    notes: list[str],
) -> set[str]:
    """Returns the ways in which a missing number is written."""
    missing_count, spellings = 0, set()
    strays: dict[str, Mask] = {}
    for name, column in values.items():
        if not (gaps := ~np.isfinite(column)).any():
            continue
        cells = trimmed(columns[name].filter(gaps).cast(STRING)).fill_null("")
        missing = among(cells, MISSING_NUMBER)
        missing_count += int(missing.sum())
        spellings.update(cells.filter(missing).unique().to_pylist())
        if not missing.all():
            gaps[gaps] = ~missing
            strays[name] = gaps

    if missing_count:
        written = [quoted(word) if word else "empty" for word in sorted(spellings)]
        notes.append(f"Found {counted(missing_count, 'missing number')} ({', '.join(written)}).")
    for name in list(strays)[:LONGEST_LIST]:
        first, *others = np.flatnonzero(strays[name]).tolist()
        more = f", like {counted(len(others), 'other cell')} there" if others else ""
        notes.append(
            f"In {quoted(name)}, {quoted(str(columns[name][first].as_py()))} on {place(first)} "
            f"is not a usable number and counts as missing{more}."
        )
    if rest := list(strays)[LONGEST_LIST:]:
        notes.append(f"Cells that are not numbers also count as missing in {all_quoted(rest)}.")
    return spellings
