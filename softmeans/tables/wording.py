"""Counts, lists, names and numbers as they are written in a sentence."""

from collections.abc import Iterable

LONGEST_QUOTE = 60
LONGEST_LIST = 5


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(items: Iterable[object]) -> str:
    """Such as "a, b and c", or "a, b, c, d, e and 12 more"."""
    words = [str(item) for item in items]
    if len(words) > LONGEST_LIST:
        words[LONGEST_LIST:] = [f"{len(words) - LONGEST_LIST:,} more"]
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def quoted(text: str) -> str:
    text = " ".join(text[: 4 * LONGEST_QUOTE].split())
    return f"“{text}”" if len(text) <= LONGEST_QUOTE else f"“{text[:LONGEST_QUOTE]}…”"


def all_quoted(texts: Iterable[str]) -> str:
    return listed(map(quoted, texts))


def written(value: float) -> str:
    """A value from the table, with nothing rounded away."""
    return f"{value:,.12g}".replace("-", "−")
