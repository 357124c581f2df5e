"""Settle the decimal mark of columns such as 1,234 and 5,678, which can be read two ways."""

from softmeans.tables.reading.numbers import Numbers
from softmeans.tables.table import Dialect, TableError
from softmeans.tables.wording import all_quoted, quoted

MARK_NAMES = {".": "point", ",": "comma"}
CUSTOMARY_MARK = {",": ".", ";": ","}  # by separator
POINT_CURRENCIES = {"$", "US$", "£", "¥", "₹", "USD", "GBP"}


def settle_marks(numbers: dict[str, Numbers], dialect: Dialect, notes: list[str]) -> dict[str, str]:
    """The decimal mark to read each column with."""
    proven = {mark for column in numbers.values() for mark in column.proven_marks}
    marks = {name: next(iter(column.readings)) for name, column in numbers.items()}
    doubts: dict[tuple[str, str], list[str]] = {}
    for name, column in numbers.items():
        if not column.doubtful:
            continue
        written = "," if "," in column.doubtful else "."
        marks[name] = dialect.decimal or _infer(name, column, proven, dialect.separator)
        is_usual = proven == {written} or (written == "." and dialect.separator == ",")
        if written != marks[name] or not is_usual:
            doubts.setdefault((written, marks[name]), []).append(name)

    for (written, mark), names in doubts.items():
        role = "the decimal mark" if written == mark else "a thousands mark"
        notes.append(
            f"Values such as {quoted(numbers[names[0]].doubtful)} in {all_quoted(names)} can be "
            f"read two ways. The {MARK_NAMES[written]} was taken as {role}; "
            "choose the other decimal mark if that is wrong."
        )
    if commas := [name for name in numbers if marks[name] == ","]:
        notes.append(f"The decimal mark is a comma in {all_quoted(commas)}.")
    if mixed := [name for name, column in numbers.items() if len(column.proven_marks) > 1]:
        notes.append(f"Both decimal points and decimal commas occur in {all_quoted(mixed)}.")
    return marks


def _infer(name: str, column: Numbers, proven: set[str], separator: str | None) -> str:
    if len(proven) == 1:
        return next(iter(proven))
    if column.looks_grouped:
        return "." if "," in column.doubtful else ","
    if POINT_CURRENCIES.intersection(column.symbols):
        return "."
    if "," not in column.doubtful:
        in_euros = {"€", "EUR"}.intersection(column.symbols) and "e" not in column.doubtful
        return "," if separator == ";" and in_euros else "."
    if separator in CUSTOMARY_MARK:
        return CUSTOMARY_MARK[separator]
    raise TableError(
        f"Values such as {quoted(column.doubtful)} in {quoted(name)} can be read two ways: "
        "1,234 may be a little over one, or a little over a thousand. Choose the decimal mark.",
        setting="decimal",
    )
