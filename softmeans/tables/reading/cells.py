"""The ways in which people spell numbers and missing values.

The patterns use only syntax that Python and Arrow share, so that a glance at one cell and a pass
over a million agree.
"""

import re
from enum import Enum, auto

PADDING = " \t\r\n\xa0\u2009\u202f\u200b\u3000\ufeff\x00\x1a"
GROUP_MARKS = " '’\xa0\u2009\u202f"  # between thousands, whatever the decimal mark
MINUS_SIGNS = "−–‐‑"


def _in_any_case(words: str) -> frozenset[str]:
    cases = (str, str.lower, str.upper, str.title)
    return frozenset(case(word) for word in words.split("|") for case in cases)


# Among words, "None" or "unknown" is an answer. Among numbers, it is the lack of one.
MISSING_TEXT = frozenset({"", "?", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null", "\\N"})
MISSING_NUMBER = MISSING_TEXT | _in_any_case(
    "na|n.a.|n.a|n/a|<NA>|n.d.|n/d|nd|k.a.|none|nil|null|(null)|missing|unknown|(blank)|no data"
    "|not available|-nan|NaT|inf|-inf|infinity|-infinity|∞|-|--|---|–|—|−|.|..|...|…|:|*|??"
    "|#DIV/0!|#VALUE!|#REF!|#NAME?|#NUM!|#NULL!|#SPILL!|#CALC!|#NV|#WERT!"
)

CURRENCY = (
    r"(?:US|[ACRS]|AU|CA|NZ|HK)?\$|[€£¥₹₩₽₺₪฿₫₴¢円元]|kr\.?|zł|Kč|Ft|Fr\.|Rs\.?"
    r"|USD|EUR|GBP|CHF|JPY|CNY|INR|CAD|AUD|SEK|NOK|DKK|PLN|CZK|BRL|MXN|ZAR"
)
UNIT = r"[mµck]?m[²³23]?|[mµk]?g|m?[lL]|lbs?|oz|ft|in|mi|m?s|sec|min|h|km/h|m/s|mph|kWh?|°[CF]?"
SYMBOL = rf"{CURRENCY}|[%‰]"
FLAG = r"\s?[*†‡]+|\s\(?[bcdefnprsuzEP]{1,3}\)?"  # estimated, provisional and the like
MULTIPLIERS = {  # as powers of ten
    r"[kK]|thousand|Tsd\.?": 3,
    r"[Mm]|mn|million|Mio\.?": 6,
    r"B|bn|billion|Mrd\.?": 9,
}
DURATION = r"\d{1,4}(?::[0-5]\d){1,2}(?:\.\d+)?"


def _unsigned(decimal: str, group: str) -> str:
    western = rf"[1-9]\d{{0,2}}(?:[{group}{GROUP_MARKS}]\d{{3}})+"
    indian = r"|[1-9]\d?(?:,\d\d)+,\d{3}" if group == "," else ""
    whole = rf"(?:\d+|{western}{indian})"
    return rf"(?:{whole}(?:[{decimal}]\d*)?|[{decimal}]\d+)(?:[eE][-+]?\d+)?"


_UNSIGNED = {".": _unsigned(".", ","), ",": _unsigned(",", ".")}
NUMBER_WITH = {mark: rf"^[-+]?{digits}$" for mark, digits in _UNSIGNED.items()}

SIGN = rf"[-+(){MINUS_SIGNS}]?"
_ANY_NUMBER = re.compile(
    rf"{SIGN}(?:(?:{SYMBOL})\s*{SIGN})?(?:{_UNSIGNED['.']}|{_UNSIGNED[',']})"
    rf"(?:\s?(?:{'|'.join(MULTIPLIERS)}))?{SIGN}(?:\s?(?:{SYMBOL}|{UNIT})\)?)?(?:{FLAG})?"
    rf"|{DURATION}|(?:{CURRENCY})\s*-|-\s*(?:{CURRENCY})"
)
_LONGEST_NUMBER = 80


class CellKind(Enum):
    BLANK = auto()
    MISSING = auto()
    NUMBER = auto()
    WORD = auto()


def cell_kind(cell: str) -> CellKind:
    cell = cell.strip(PADDING)
    if not cell:
        return CellKind.BLANK
    if cell.replace(".", "", 1).isdecimal():  # by far the commonest, in a wide table
        return CellKind.NUMBER
    if cell in MISSING_NUMBER:
        return CellKind.MISSING
    if len(cell) <= _LONGEST_NUMBER and _ANY_NUMBER.fullmatch(cell):
        return CellKind.NUMBER
    return CellKind.WORD


COMMENT = r"^\s*(?:#(?:$|[^\dA-Z]|[A-Z][a-z])|% |%$|//)"
RULE = r"[-=_:+|]{3,}|```\w*"  # drawn across a printed table, or around a pasted one
