"""Read one column of text as numbers, in whichever notation all its values agree on."""

import re
from dataclasses import dataclass, field

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from softmeans.tables.reading.cells import (
    FLAG,
    GROUP_MARKS,
    MINUS_SIGNS,
    MULTIPLIERS,
    NUMBER_WITH,
    SYMBOL,
    UNIT,
    CellKind,
    cell_kind,
)
from softmeans.tables.reading.durations import read_durations
from softmeans.tables.reading.strings import (
    Mask,
    Strings,
    as_mask,
    blanked,
    contains,
    matches,
    sample,
    trimmed,
)

OTHER_MARK = {".": ",", ",": "."}
NUMERALS = f"0123456789.,+-(){GROUP_MARKS}{MINUS_SIGNS}"
COMMONEST_AFFIXES = 20
AFFIXED_SYMBOL = re.compile(rf"^(?:{SYMBOL})(?![^\W\d])|(?<![^\W\d])(?:{SYMBOL})$")
RESPELLINGS = (
    (f"[{MINUS_SIGNS}]", "-"),
    (rf"(?:{FLAG})$", ""),
    (r"^\.\s+", ""),  # what is left of "Rs. "
    (r"([.,])--?$", r"\100"),  # 12,- is a whole price
    (r"^-+$", "0"),  # what is left of an accountant's "$ -"
    (r"^\(\s*([^()]*?)\s*\)$", r"-\1"),  # accountants' (12)
    (r"^([^-]+)-$", r"-\1"),  # ledgers' 12-
    (r"^([-+])\s+", r"\1"),
    (r"^'", ""),  # how a spreadsheet is told to keep a number as text
)


@dataclass(frozen=True, eq=False)
class Numbers:
    """A column's values under each decimal mark that fits it. NaN is missing or unreadable."""

    readings: dict[str, NDArray[np.float64]]  # two, if the column is ambiguous
    proven_marks: set[str] = field(default_factory=set)  # by a value that allows no other
    symbols: list[str] = field(default_factory=list)  # signs and units that were taken off
    doubtful: str = ""  # if the column is ambiguous, a value that shows it
    looks_grouped: bool = False  # whether its unmarked values say that the mark is for thousands
    is_duration: bool = False  # in seconds


def read_numbers(cells: Strings) -> Numbers | None:
    """None if the column is plainly text. Missing cells must already be null."""
    examples = sample(cells)
    if plain := _read_plain(cells, examples):
        return plain
    if (seconds := read_durations(cells, examples)) is not None:
        return Numbers({".": seconds}, is_duration=True)
    if 3 * sum(cell_kind(cell) is CellKind.NUMBER for cell in examples) < len(examples):
        return None

    cells, symbols = _without_symbols(cells)
    if symbols and (plain := _read_plain(cells, sample(cells))):
        return Numbers(plain.readings, plain.proven_marks, symbols)
    cells, fits = _respelled(cells, is_money=bool(symbols))
    proofs = {mark: int((fits[mark] & ~fits[other]).sum()) for mark, other in OTHER_MARK.items()}
    proven = {mark for mark in proofs if proofs[mark]}
    if not proven and (marked := matches(cells, "[.,]") & fits["."]).any():
        readings = {mark: _convert(cells, fits, mark) for mark in fits}
        doubtful = cells[marked.argmax()].as_py()
        # Beside 540, a 4.059 is four thousand: as a decimal, it would be out of all proportion.
        bare, small = readings["."][fits["."] & ~marked], readings["," if "," in doubtful else "."]
        grouped = len(bare) and np.median(np.abs(bare)) > 3 * np.median(np.abs(small[marked]))
        return Numbers(readings, proven, symbols, doubtful, looks_grouped=bool(grouped))
    mark = max(proofs, key=proofs.__getitem__)
    return Numbers({mark: _convert(cells, fits, mark)}, proven, symbols)


def loose_numbers(text: pd.Series, mark: str) -> NDArray[np.float64]:
    """The first number in each cell, whatever stands around it: 3 for "3+" or "approx. 3"."""
    digits = text.str.extract(r"([-+]?\d(?:[\d.,']*\d)?)", expand=False)
    cells = pa.chunked_array(pa.array(digits, pa.large_string()))
    return _convert(cells, {m: matches(cells, form) for m, form in NUMBER_WITH.items()}, mark)


def _read_plain(cells: Strings, examples: list[str]) -> Numbers | None:
    """The quick way, for bare digits. The examples propose a mark, and the cast checks them all."""
    mark = "," if any("," in cell for cell in examples) else "."
    if not all(re.fullmatch(rf"[-+]?\d*[{mark}]?\d*(?:[eE][-+]?\d+)?", cell) for cell in examples):
        return None
    proven = any(not re.match(NUMBER_WITH[OTHER_MARK[mark]], cell) for cell in examples)
    if not proven and contains(cells, mark).any():
        return None
    if mark == ",":
        if contains(cells, ".").any():
            return None
        cells = pc.replace_substring(cells, ",", ".")
    try:
        return Numbers({mark: _floats(cells)}, {mark} if proven else set())
    except pa.ArrowInvalid:
        return None


def _without_symbols(cells: Strings) -> tuple[Strings, list[str]]:
    """Take off currency and percent signs, and a unit if it is the only one: 1 kg is not 1 g."""
    counts = pc.value_counts(pc.utf8_trim(cells.drop_null(), NUMERALS))
    commonest = pc.array_sort_indices(counts.field("counts"), order="descending")
    affixes = counts.field("values").take(commonest[:COMMONEST_AFFIXES]).to_pylist()
    found = (AFFIXED_SYMBOL.search(affix) for affix in affixes)
    symbols = list(dict.fromkeys(symbol[0] for symbol in found if symbol))
    units = [affix for affix in affixes if re.fullmatch(UNIT, affix)]
    if units == affixes[:1] and not (units == ["m"] and {"k", "K", "bn"} & set(affixes)):
        symbols += units
    for symbol in sorted(symbols, key=len, reverse=True):
        cells = trimmed(pc.replace_substring(cells, symbol, ""))
    return cells, symbols


def _respelled(cells: Strings, is_money: bool) -> tuple[Strings, dict[str, Mask]]:
    """The cells with rare spellings mended, and which of them each decimal mark can read."""
    fits = {mark: matches(cells, pattern) for mark, pattern in NUMBER_WITH.items()}
    odd = as_mask(cells.is_valid()) & ~fits["."] & ~fits[","]
    if not odd.any():
        return cells, fits
    mended = pc.utf8_normalize(cells.filter(odd), "NFKC") if _is_wide(cells) else cells.filter(odd)
    for pattern, replacement in RESPELLINGS:
        mended = pc.replace_substring_regex(mended, pattern, replacement)
    mended = _multiplied(mended, is_money)
    for mark, pattern in NUMBER_WITH.items():
        fits[mark][odd] = matches(mended, pattern)
    return pc.replace_with_mask(cells.combine_chunks(), odd, mended.combine_chunks()), fits


def _multiplied(cells: Strings, is_money: bool) -> Strings:
    """1.2M as 1.2e6. Beside 12A, though, 12B is a code; and 12m or 300 K may be a measure."""
    written = cells
    for suffix, power in MULTIPLIERS.items():
        pattern = rf"^([-+]?\d{{1,3}}(?:[.,]\d+)?)\s?(?:{suffix})$"
        cells = pc.replace_substring_regex(cells, pattern, rf"\1e{power}")
    are_units = matches(written, r"\d ?m$| K$").any() and not matches(written, r"\d[kK]$").any()
    return (
        written
        if (are_units and not is_money) or matches(cells, r"\d ?[A-Za-z]+$").any()
        else cells
    )


def _is_wide(cells: Strings) -> bool:
    """Full-width digits are worth normalising. Normalising always would turn 10² into 102."""
    return bool(matches(cells, "[０-９]").any())


def _convert(cells: Strings, fits: dict[str, Mask], mark: str) -> NDArray[np.float64]:
    """Read with one mark, except for cells that only the other one can explain."""
    values = _with_mark(blanked(cells, ~fits[mark]), mark)
    other = OTHER_MARK[mark]
    if (exceptions := fits[other] & ~fits[mark]).any():
        values[exceptions] = _with_mark(cells.filter(exceptions), other)
    return values


def _with_mark(cells: Strings, mark: str) -> NDArray[np.float64]:
    cells = pc.replace_substring(cells, OTHER_MARK[mark], "")
    if matches(cells, f"[{GROUP_MARKS}]").any():
        cells = pc.replace_substring_regex(cells, f"[{GROUP_MARKS}]", "")
    return _floats(pc.replace_substring(cells, ",", ".") if mark == "," else cells)


def _floats(cells: Strings) -> NDArray[np.float64]:
    return np.array(cells.cast(pa.float64()).to_numpy(zero_copy_only=False))
