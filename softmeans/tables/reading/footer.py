"""Find where the data ends and the totals, sources and footnotes begin."""

import re

from softmeans.tables.reading.grid import Row
from softmeans.tables.reading.profile import Profile

TOTAL = re.compile(
    r"(?:grand |sub-?|overall )?totals?(?: général| general| result)?|sum|average|avg|mean|median"
    r"|summe|gesamt(?:summe|ergebnis)?|insgesamt|mittelwert|moyenne|somme|totale|totaal|totalt"
    r"|suma|summa|razem|итого|всего|合计|总计|合計|합계",
    re.IGNORECASE,
)
# Max can be a person, so these count only below a total.
STATISTIC = re.compile(r"min(?:imum)?|max(?:imum)?|count|n|sd|std|st\.? ?dev", re.IGNORECASE)
NOTE = re.compile(r"(?i:sources?|notes?|quelle|fuente|end|generated|exported)\b|[*†©(\[]|.*:")
SENTENCE_WORDS = 5


def find_footer(head: list[Row], tail: list[Row], profile: Profile) -> list[Row]:
    """The last rows of `tail` that are not data. `head` shows which labels are ordinary."""
    ordinary = {_label(row) for row in head if row.index < tail[len(tail) // 2].index}
    start = len(tail)
    for at in range(len(tail) - 1, 0, -1):
        row, label = tail[at], _label(tail[at])
        if TOTAL.fullmatch(label) and label not in ordinary:
            start = at
        elif STATISTIC.fullmatch(label):
            continue
        elif profile.is_record(row) and not _is_caption(row, profile):
            break
        elif _is_note(row, tail[at - 1], profile):
            start = at
    return tail[start:]


def _label(row: Row) -> str:
    return row.filled[0].rstrip(": ") if row.filled else ""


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
