"""Which columns start out of the clustering, and why.

A name alone is never enough, since "paid" ends in "id" and "sales target" is a measurement: the
values must agree with it.
"""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from softmeans.tables.reading.cells import CellKind, cell_kind
from softmeans.tables.reading.dates import look_like_dates
from softmeans.tables.reading.names import LABEL_WORDS, UNNAMED
from softmeans.tables.reading.unnamed import unnamed_keys_and_classes

DATES = "dates or times"
MIXED = "a mix of numbers and text"
TEXT, ANSWERS, DECLARED = "text", "yes or no values", "categories"
POSTCODES, PHONES, INDEX = "a postcode", "a phone number", "a row index"
IDENTIFIES, CODES = "an identifier", "a code, not an amount"
IDENTIFYING = (POSTCODES, PHONES, INDEX, IDENTIFIES, CODES, f"probably {IDENTIFIES}")
MOST_LEVELS = 30
EXAMPLES = 200
YES_OR_NO = {"true", "false", "yes", "no", "y", "n", "t", "f", "wahr", "falsch", "vrai", "faux"}

# These match whole names, rewritten as lower-case words: "CustomerID" is "customer id".
_THING = (
    "customer|cust|client|user|member|account|order|invoice|product|item|store|patient|subject"
    "|participant|respondent|student|employee|emp|passenger|person|record|sample|case|session"
    "|transaction|ticket|movie|object|obj|kunden?"
)
IDENTIFIER = re.compile(
    r"(?:.* )?(?:id|uid|uuid|guid|key|code|identifier|sku|isbn|ean|upc|ssn|pk|fk|fips)"
    r"(?: number| no| \d+)?|id .*"
    rf"|(?:{_THING})(?:id|key|code| ?(?:no|nr|num|number|nummer|ref))"
)
DISTINCT_IDENTIFIER = re.compile(
    rf"{_THING}|ref|reference|serial|bib|badge|.+ (?:no|nr|#)"
    "|(?:serial|roll|policy|card|part) number"
)
ROW_INDEX = re.compile(
    r"#|no|nr|index|idx|obs|s ?no|row(?: ?(?:names?|num|number|no|index))?|unnamed \d+"
    r"|(?:index )?level \d"
)
QUANTITY = re.compile(r"\b(?:of|per|count|total|mean|avg|sum)\b")
POSTCODE = re.compile(
    r"(?:.* )?(?:zip|post(?:al)? ?code|postal|zip ?code|pin ?code|plz|postleitzahl|cep)"
    r"(?: code| \d)?|code postal"
)
PHONE = re.compile(r"\b(?:phone|telephone|tel|telefon|mobile|cell|fax)(?: ?(?:number|no|\d))?$")
LABEL = re.compile(r"(?:true |class |cluster )?(?:labels?|class|cluster)")
CATEGORY = re.compile(rf"(?:.* )?(?:{LABEL_WORDS})|region|channel")
YEAR = re.compile(r"(?:.* )?(?:year|yr|yyyy|jahr|année|año)")
MOMENT = re.compile(r"(?<!to )\b(?:date|datum|datetime|timestamp|epoch|dob)\b|\bat$")
# From 2000 to 2040: as a spreadsheet counts days, and as a computer counts seconds or thousandths.
MOMENT_RANGES = ((36_526, 51_136), (0.9e9, 2.3e9), (0.9e12, 2.3e12))
CALENDAR_PARTS = {"month": 12, "mm": 12, "day": 31, "dd": 31}
CLOCK = re.compile(r"(?:[01]\d|2[0-3]):\d\d(?::\d\d)?")
# The columns that survey tools add beside the answers, with a response's identifier.
BOOKKEEPING = re.compile(
    r"Status|Progress|Finished|Duration \(in seconds\)|Location(?:Lat|Long)itude"
    r"|DistributionChannel|UserLanguage|Q_\w+Score"
)


@dataclass(frozen=True, eq=False)
class Column:
    """A numeric column, with the facts that the rules ask about."""

    name: str
    values: NDArray[np.float64]  # the present ones
    written: list[str]  # the first of them, as the file had them
    is_first: bool
    has_header: bool

    @cached_property
    def words(self) -> str:
        return words_of(self.name)

    @cached_property
    def is_whole(self) -> bool:
        return bool((self.values == np.rint(self.values)).all())

    @cached_property
    def distinct(self) -> int:
        return len(pd.unique(self.values))

    @property
    def is_unique(self) -> bool:
        return self.distinct == len(self.values)

    def lies_within(self, low: float, high: float) -> bool:
        return bool(low <= self.values.min() and self.values.max() <= high)


def find_exclusions(frame: pd.DataFrame, original: pd.DataFrame) -> dict[str, str]:
    reasons: dict[str, str | None] = {}
    has_header = not all(map(UNNAMED.fullmatch, frame.columns))
    for position, name in enumerate(frame.columns):
        series = frame[name]
        if series.dtype.kind in "if":
            written = [str(cell).strip() for cell in original[name].iloc[:EXAMPLES].tolist()]
            values = series.to_numpy(np.float64)
            column = Column(name, values[~np.isnan(values)], written, position == 0, has_header)
            reasons[name] = _why_not_a_measurement(column)
        else:
            reasons[name] = _why_not_numeric(series)

    if "ResponseId" in frame:
        reasons |= dict.fromkeys(
            filter(BOOKKEEPING.fullmatch, frame.columns), "a survey tool's own"
        )
    if not has_header:
        reasons |= unnamed_keys_and_classes(frame, [name for name in reasons if not reasons[name]])
    # Sparse beside the fullest measurement, so that a table full of gaps still has features.
    counts = {
        name: count for name, count in zip(reasons, frame.count(), strict=True) if not reasons[name]
    }
    fullest = max(counts.values(), default=0)
    for name, count in counts.items():
        if 2 * count < fullest:
            reasons[name] = f"mostly empty ({count:,} of {len(frame):,} rows have a value)"
    return {name: reason for name, reason in reasons.items() if reason}


def category_columns(frame: pd.DataFrame, excluded: dict[str, str]) -> list[str]:
    """Those that hold a few words, each many times over, and not names or remarks."""
    return [
        name
        for name in frame.columns
        if excluded.get(name) in (TEXT, ANSWERS, DECLARED) and _has_few_values(frame[name])
    ]


def words_of(name: str) -> str:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)
    return " ".join(re.findall(r"[^\W\d_]+|\d+|#", spaced.lower()))


def names_labels(name: str) -> bool:
    """Whether a column of words is, by its name, the known classes."""
    words = name.strip().lower().replace("_", " ")
    return bool(LABEL.fullmatch(words) or re.fullmatch(LABEL_WORDS, words))


def _has_few_values(cells: pd.Series) -> bool:
    most = min(MOST_LEVELS, cells.count() // 2)
    # The first rows rule out most columns, without counting a million distinct values.
    return cells.head(1000).nunique() <= most and 2 <= cells.nunique() <= most


def _why_not_numeric(series: pd.Series) -> str:
    if series.dtype.kind == "M":
        return DATES
    examples = series.dropna().iloc[:EXAMPLES].tolist()
    kinds = [cell_kind(cell) for cell in examples]
    if not examples:
        return "empty"
    if look_like_dates(examples):
        return DATES
    if {cell.lower() for cell in examples} <= YES_OR_NO:
        return ANSWERS
    if IDENTIFIER.fullmatch(words_of(str(series.name))) and not _has_few_values(series):
        return IDENTIFIES
    return MIXED if 4 * kinds.count(CellKind.NUMBER) > len(kinds) else TEXT


def _why_not_a_measurement(column: Column) -> str | None:
    if len(column.values) == 0:
        return "empty"
    if column.values.min() == column.values.max():
        return "constant: the same value in every row"
    if column.is_whole:
        return next((reason for reason, applies in RULES.items() if applies(column)), None)
    return DATES if _is_moment(column) else None


def _is_row_index(column: Column) -> bool:
    steps = np.diff(column.values)
    if ROW_INDEX.fullmatch(column.words) and (column.is_unique or (steps >= 0).all()):
        return column.words != "no" or column.is_first  # elsewhere, NO is a gas
    counts_up = bool((steps == 1).all())
    from_start = column.values[0] in (0, 1)
    if column.is_first and UNNAMED.fullmatch(column.name):
        return column.is_unique if column.has_header else counts_up and from_start
    return counts_up and len(column.values) >= 10 and (from_start or column.is_first)


def _is_postcode(column: Column) -> bool:
    return bool(POSTCODE.fullmatch(column.words)) and column.lies_within(0, 1e9)


def _is_phone_number(column: Column) -> bool:
    return bool(PHONE.search(column.words)) and bool(np.median(column.values) >= 1e6)


def _is_date(column: Column) -> bool:
    if column.lies_within(1900_01_01, 2100_12_31):
        month, day = np.divmod(column.values % 10_000, 100)
        return bool(((month >= 1) & (month <= 12) & (day >= 1) & (day <= 31)).all())
    if column.words in CALENDAR_PARTS:
        return column.lies_within(1, CALENDAR_PARTS[column.words])
    is_clock = column.values.max() >= 7 * 3600 and all(
        map(CLOCK.fullmatch, filter(None, column.written))
    )
    return bool(is_clock) or _is_moment(column)


def _is_moment(column: Column) -> bool:
    named = MOMENT.search(column.words)
    return bool(named) and any(column.lies_within(*limits) for limits in MOMENT_RANGES)


def _is_calendar_year(column: Column) -> bool:
    named = YEAR.fullmatch(column.words) and "birth" not in column.words
    return bool(named) and column.lies_within(1800, 2200) and column.distinct <= 12


def _is_identifier(column: Column) -> bool:
    if QUANTITY.search(column.words):
        return False
    if IDENTIFIER.fullmatch(column.words):
        return True
    is_long = column.words.endswith(" number") and len({len(cell) for cell in column.written}) == 1
    named = DISTINCT_IDENTIFIER.fullmatch(column.words) or (is_long and column.values.min() >= 1e4)
    return bool(named) and column.is_unique


def _is_code(column: Column) -> bool:
    """Digits of one fixed length, either led by zeros or too long to be an amount."""
    digits = [cell for cell in column.written if cell.isdigit()]
    if len({len(cell) for cell in digits}) != 1 or 2 * len(digits) < len(column.written):
        return False
    if any(cell.startswith("0") for cell in digits):
        return len(digits[0]) >= 4
    return len(digits[0]) >= 12 and column.is_unique


def _is_class_label(column: Column) -> bool:
    if LABEL.fullmatch(column.words):
        return True
    return (
        bool(CATEGORY.fullmatch(column.words) and not QUANTITY.search(column.words))
        and column.lies_within(-1, 99)
        and column.distinct <= min(30, 0.6 * len(column.values))
    )


RULES = {
    POSTCODES: _is_postcode,
    PHONES: _is_phone_number,
    "a calendar year": _is_calendar_year,
    DATES: _is_date,
    IDENTIFIES: _is_identifier,
    INDEX: _is_row_index,
    CODES: _is_code,
    "class labels": _is_class_label,
}
