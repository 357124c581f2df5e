"""Lengths of time, as seconds."""

import re

import numpy as np
import pandas as pd
import pyarrow.compute as pc
from numpy.typing import NDArray

from softmeans.tables.reading.cells import DURATION
from softmeans.tables.reading.strings import Strings, matches

_PART = r"\d+(?:\.\d+)? ?(?:d|days?|h|hrs?|hours?|m|mins?|minutes?|s|secs?|seconds?) ?"
IN_UNITS = re.compile(rf"(?:{_PART}){{2,4}}|\d+ days? {DURATION}|P(?:\d+D)?T(?:[\d.]+[HMS])+")


def read_durations(cells: Strings, examples: list[str]) -> NDArray[np.float64] | None:
    """None unless the column is of durations, such as 2:33:38, 1h 23m or PT45M."""
    if 2 * sum(bool(re.fullmatch(DURATION, cell)) for cell in examples) > len(examples):
        return _with_colons(cells)
    if 4 * sum(bool(IN_UNITS.fullmatch(cell)) for cell in examples) <= len(examples):
        return None
    text = cells.to_pandas().where(matches(cells, f"^(?:{IN_UNITS.pattern}|{_PART})$"))
    times = pd.to_timedelta(
        text.str.replace(r"(hr|min|sec)s\b", r"\1", regex=True), errors="coerce"
    )
    return times.dt.total_seconds().to_numpy(copy=True)


def _with_colons(cells: Strings) -> NDArray[np.float64]:
    """Two parts are minutes and seconds, unless they could all be times of day."""
    valid = matches(cells, f"^{DURATION}$")
    parts = pc.extract_regex(cells.filter(valid), r"^(?:(?P<h>\d+):)?(?P<m>\d+):(?P<s>.+)$")
    values = np.where(valid, 0.0, np.nan)
    for name, seconds in {"h": 3600, "m": 60, "s": 1}.items():
        digits = pc.utf8_lpad(pc.struct_field(parts, name), 1, "0")
        values[valid] += seconds * digits.cast("float64").to_numpy()
    are_clock_times = matches(cells.filter(valid), r"^(?:[01]\d|2[0-3]):\d\d$").all()
    return 60 * values if are_clock_times else values
