"""Whether a cell may be a number in a workbook, and the format that shows it as it was written."""

import re

from softmeans.tables.reading.cells import GROUP_MARKS, SIGN, SYMBOL, UNIT

# As a number it would lose its plus, its leading zero, its E, or the digits after the fifteenth.
CODE = re.compile(r"\+[\d ]+|0\d+|\d+[eE]\d+|-?\d{16,}")
AMOUNT = re.compile(
    rf"{SIGN}(?P<before>(?:{SYMBOL})\s*)?{SIGN}(?P<digits>[\d.,{GROUP_MARKS}]*\d|-)(?:[.,]--?|\.)?"
    rf"(?P<power>[eE][-+]?\d+)?{SIGN}(?P<after>\s*(?:{SYMBOL}|{UNIT}))?\)?"
)


def format_for(text: str, value: float) -> str | None:
    """None if the cell must stay text, as a code, a flagged value or a duration does."""
    if CODE.fullmatch(text := text.strip()) or not (found := AMOUNT.fullmatch(text)):
        return None
    if found["power"]:
        return "General"
    digits = found["digits"]
    figures, last = re.sub(r"\D", "", digits) or "0", re.split(r"\D", digits)[-1]
    # The value tells whether the last mark was a decimal one.
    fitting = [
        n for n in (0, len(last)) if abs(float(figures) / 10**n - abs(value)) <= 1e-9 * abs(value)
    ]
    if not fitting:
        return None
    decimals = fitting[-1] if last != digits and (value or digits[-len(last) - 1] in ".,") else 0
    grouped = len(digits) - len(figures) > bool(decimals)
    body = ("#,##0" if grouped else "0") + ("." + "0" * decimals) * bool(decimals)
    before, after = (f'"{found[side]}"' if found[side] else "" for side in ("before", "after"))
    whole = before + body + after
    if text.startswith("(") or text.endswith(")"):
        return f"{whole};({whole})"
    return whole if before or after or grouped or last.endswith("0") else "General"
