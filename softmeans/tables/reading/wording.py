"""Small phrases that notes and refusals share."""

from collections.abc import Sequence

LONGEST_QUOTE = 60
LONGEST_LIST = 5


def quoted(text: str) -> str:
    text = " ".join(text[: 4 * LONGEST_QUOTE].split())
    return f"“{text}”" if len(text) <= LONGEST_QUOTE else f"“{text[:LONGEST_QUOTE]}…”"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(items: Sequence[object]) -> str:
    """Such as "a, b and c", or "a, b, c, d, e and 12 more"."""
    shown = [str(item) for item in items[:LONGEST_LIST]]
    if len(items) > LONGEST_LIST:
        shown.append(f"{len(items) - LONGEST_LIST:,} more")
    return " and ".join(filter(None, [", ".join(shown[:-1]), shown[-1]]))


def all_quoted(texts: Sequence[str]) -> str:
    return listed([quoted(text) for text in texts])
