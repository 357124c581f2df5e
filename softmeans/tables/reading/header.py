"""Find the column names among the first rows, past titles and above units."""

import re
from dataclasses import dataclass, field
from itertools import accumulate

from softmeans.tables.reading.cells import COMMENT, SYMBOL, UNIT, CellKind
from softmeans.tables.reading.grid import Row
from softmeans.tables.reading.numeric_names import YEAR, are_numeric_names
from softmeans.tables.reading.profile import Profile

SETTLED_RUN = 4  # records, after which the header is settled
SAMPLE_ROWS = 10
UNIT_LABEL = re.compile(rf"[(\[].*[)\]]|{SYMBOL}|{UNIT}|(?i:units?|per .*|count|ratio|percent)")


@dataclass(frozen=True)
class Header:
    row: Row | None  # None if the table starts with data
    data_start: int  # an index into the grid
    groups: Row | None = None  # merged cells above, without which the names would not be distinct
    units: list[Row] = field(default_factory=list)

    @property
    def start(self) -> int:
        first = self.groups or self.row
        return first.index if first else self.data_start

    @property
    def labels(self) -> list[str]:
        if self.row is None:
            return []
        if self.groups is None:
            return self.row.cells
        spread = accumulate(self.groups.cells, _carry_over)
        return [
            f"{group} {name}" if name and name != group else own
            for group, own, name in zip(spread, self.groups.cells, self.row.cells, strict=True)
        ]


def _carry_over(left: str, cell: str) -> str:
    """A merged cell's text is stored at its left end only."""
    return cell or left


def guess_header(rows: list[Row], profile: Profile) -> Header:
    at = _likeliest_header(rows, profile)
    if at is None:
        return no_header(rows, profile)
    while at + 2 < len(rows) and _is_outranked(rows[at], rows[at + 1 :], profile):
        at += 1
    return header_at(at, rows, profile)


def no_header(rows: list[Row], profile: Profile) -> Header:
    data = (row for row in rows if profile.is_full(row) or profile.numbers(row))
    return Header(None, next(data, rows[0]).index)


def header_at(at: int, rows: list[Row], profile: Profile) -> Header:
    row, end = rows[at], at + 1
    while end + 1 < len(rows) and _holds_units(rows[end], profile):
        end += 1
    above = rows[at - 1] if at and not row.after_gap else None
    grouped = above and any(above.cells[1:]) and _needs_groups(row, above, profile)
    return Header(row, rows[end - 1].index + 1, above if grouped else None, rows[at + 1 : end])


def _likeliest_header(rows: list[Row], profile: Profile) -> int | None:
    """The row of names with the most records under it. Export details have few."""
    if not profile.numeric:
        return max(range(len(rows)), key=lambda at: len(rows[at].filled))

    records_under: dict[int | None, int] = {None: 0}
    current, after_record = None, False
    for at, row in enumerate(rows):
        # In the midst of records, a word or two in a row are strays and not names.
        if after_record and not row.after_gap:
            is_candidate = len(set(profile.words(row))) == len(profile.numeric) > 1
        else:
            is_candidate = _names_columns(row, rows[at + 1 :], profile)
        if is_candidate:
            stands_apart = row.after_gap and not _has_unit_labels(row, profile)
            if current is None or (
                (records_under[current] or stands_apart) and row.cells != rows[current].cells
            ):
                current, records_under[at] = at, 0
            after_record = False
        elif after_record := profile.is_record(row):
            records_under[current] += 1
            if records_under[current] >= SETTLED_RUN:
                break
    return max(reversed(records_under), key=records_under.__getitem__)


def _names_columns(row: Row, below: list[Row], profile: Profile) -> bool:
    words, numbers = profile.words(row), profile.numbers(row)
    if 2 * len(row.filled) < profile.filled:
        return False
    if len(words) > len(numbers):
        return True
    # One number among names, as in "town,2024,size": every other cell is a word, and one is amiss.
    if words and len(words) == len(numbers) == 1 and row.index == 0 and len(below) > 3:
        return not any(profile.words(other) for other in below)
    values = [number for other in below[:SAMPLE_ROWS] for number in profile.numbers(other)]
    return are_numeric_names(numbers, values, beside_words=bool(words))


def _is_outranked(row: Row, below: list[Row], profile: Profile) -> bool:
    """Whether the true names come next, and this row is a title or a row of groups."""
    rival = below[0]
    words = profile.words(rival)
    if not _names_columns(rival, below[1:], profile):
        return False
    if not words and not all(map(YEAR.fullmatch, profile.numbers(rival))):
        return False
    if re.match(COMMENT, row.cells[0]) and len(rival.filled) >= profile.filled:
        return True
    if _has_unit_labels(rival, profile):
        return not profile.is_full(row)
    if not _names_every_column(row, profile, but_first=True):
        return True
    if any(map(_is_code_row, below[:2])):  # A survey tool's: names, questions, and its own keys.
        return False
    return len(words) > 1 and _names_every_column(rival, profile)


def _is_code_row(row: Row) -> bool:
    return all(cell.startswith("{") for cell in row.filled)


def _names_every_column(row: Row, profile: Profile, but_first: bool = False) -> bool:
    columns = [at for at in profile.columns if at or not but_first]
    return len({row.cells[at] for at in columns} - {""}) == len(columns)


def _holds_units(row: Row, profile: Profile) -> bool:
    words = profile.words(row)
    if len(words) <= len(profile.numbers(row)):
        return set(row.filled) == {"-"}
    unlabelled = all(row.kinds[column] is not CellKind.WORD for column in profile.textual)
    # With no text column to go by, one word among blanks or numbers is more likely a stray.
    by_position = unlabelled and bool(profile.textual)
    return by_position or _has_unit_labels(row, profile) or len(set(words)) > 1


def _has_unit_labels(row: Row, profile: Profile) -> bool:
    """Or descriptions, such as the questions under a survey's column names."""
    words = profile.words(row)
    labels = sum(bool(UNIT_LABEL.fullmatch(word)) or word.count(" ") >= 4 for word in words)
    return bool(labels) and 2 * labels >= len(words)


def _needs_groups(row: Row, above: Row, profile: Profile) -> bool:
    repeated = len(set(row.filled)) < len(row.filled)
    return repeated or any(above.cells[at] and not row.cells[at] for at in profile.columns)
