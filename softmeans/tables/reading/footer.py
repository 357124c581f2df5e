"""Find where the data ends and the sources and footnotes begin."""

import re

from softmeans.tables.reading.grid import Row
from softmeans.tables.reading.profile import Profile

NOTE = re.compile(r"(?i:sources?|notes?|quelle|fuente|end|generated|exported)\b|[*†©(\[]|.*:")
SENTENCE_WORDS = 5


def find_footer(tail: list[Row], profile: Profile) -> list[Row]:
    """The last rows of `tail` that are not records. Totals are, and are found by adding up."""
    start = len(tail)
    for at in range(len(tail) - 1, 0, -1):
        row = tail[at]
        if profile.is_record(row) and not _is_caption(row, profile):
            break
        if _is_note(row, tail[at - 1], profile):
            start = at
    return tail[start:]


def _is_caption(row: Row, profile: Profile) -> bool:
    """Such as "Rows: 24"."""
    return row.filled[0].endswith(":") and len(row.filled) < profile.filled


def _is_note(row: Row, above: Row, profile: Profile) -> bool:
    """As opposed to a last record whose numbers happen to be missing."""
    if profile.numbers(row):
        return _is_caption(row, profile) or bool(profile.words(row) and NOTE.match(row.filled[0]))
    if len(row.filled) > 1 and not profile.words(row) and profile.is_full(row):
        return False
    starts_with_word = profile.words(row)[:1] == row.filled[:1] and profile.filled > 1
    return row.after_gap or starts_with_word or (_reads_as_note(row) and not _reads_as_note(above))


def _reads_as_note(row: Row) -> bool:
    return bool(NOTE.match(row.filled[0])) or len(row.filled[0].split()) >= SENTENCE_WORDS
