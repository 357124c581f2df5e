"""Recognise columns of dates and times, and convert those that have only one reading.

pandas converts them, but is not left to guess the format: it would read 01/02/2024 as January,
even above 25/02/2024, and give 10:30 today's date.
"""

import re

import pandas as pd

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_DATE = (
    r"\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.](?:\d\d){1,2}|\d{4}-(?:\d\d|q[1-4])"
    rf"|(?:\d\d?[- ]?)?{_MONTH}[- ]?(?:\d\d?,? )?(?:\d\d){{1,2}}"
)
_TIME = r"\d\d?(?::\d\d(?::\d\d(?:\.\d+)?)?|\.\d\d\.\d\d) ?(?:[ap]m|z|utc|[-+]\d\d:?\d\d)?"
DATE_OR_TIME = re.compile(rf"(?:{_DATE})(?:[ t]{_TIME})?|{_TIME}", re.IGNORECASE)

DAY_FORMATS = ("%d/%m/%Y", "%m/%d/%Y", "%d-%m-%Y", "%m-%d-%Y", "%d.%m.%Y", "%d %b %Y", "%b %d, %Y")
FORMATS = ("ISO8601", *(day + time for day in DAY_FORMATS for time in ("", " %H:%M", " %H:%M:%S")))


def look_like_dates(examples: list[str]) -> bool:
    return 2 * sum(bool(DATE_OR_TIME.fullmatch(cell)) for cell in examples) > len(examples)


def read_dates(column: pd.Series, examples: list[str]) -> pd.Series | None:
    """None unless exactly one format reads every value: 01/02/2024 is better left as text."""
    readings = [
        dates
        for form in FORMATS
        if _read(pd.Series(examples), form) is not None
        and (dates := _read(column, form)) is not None
    ]
    return readings[0] if len(readings) == 1 else None


def _read(column: pd.Series, form: str) -> pd.Series | None:
    try:
        return pd.to_datetime(column, format=form)
    except ValueError:
        return None
