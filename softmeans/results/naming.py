"""Names for clusters, and for the columns that are set beside the user's own."""

from collections.abc import Iterable, Sequence
from itertools import count

LONGEST_NAME = 60


def cluster_names(names: Sequence[str], k: int) -> list[str]:
    """The user's names, with "Cluster 3" standing in for one that is blank or not given."""
    given = [*names, *[""] * k][:k]
    return [name.strip() or f"Cluster {number}" for number, name in enumerate(given, start=1)]


def numbered(names: Sequence[str]) -> list[str]:
    """Each name with its cluster's number, since two may be the same."""
    return [
        name if name == f"Cluster {number}" else f"{number}: {name}"
        for number, name in enumerate(names, start=1)
    ]


def shortened(name: str, longest: int) -> str:
    return name if len(name) <= longest else name[: longest - 1] + "…"


def distinct(wanted: Iterable[str], taken: Iterable[str], tag: str) -> list[str]:
    """The wanted names, tagged where they would clash. Spreadsheets ignore case, so this does."""
    used, names = {name.casefold() for name in taken}, []
    for name in wanted:
        candidate, attempts = name, count(1)
        while candidate.casefold() in used:
            attempt = next(attempts)
            candidate = f"{name} ({tag})" if attempt == 1 else f"{name} ({tag} {attempt})"
        used.add(candidate.casefold())
        names.append(candidate)
    return names
