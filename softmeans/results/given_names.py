"""A name belongs to rows, not to a cluster's number, so it follows them through a refit."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

WITNESSES = 200  # rows that stand for a cluster
LEAST_OVERLAP = 0.6  # Jaccard's; above a half, only one cluster can have it
MOST_NAMES = 200


@dataclass(frozen=True)
class GivenName:
    name: str
    size: int
    rows: tuple[int, ...]  # counted from the table's end, which another header row does not move

    def overlaps(self, labels: np.ndarray, sizes: np.ndarray) -> np.ndarray:
        """With each cluster, as estimated from the rows that stand for the named one."""
        now = labels[[row for row in self.rows if -row <= len(labels)]]
        found = np.bincount(now + 1, minlength=len(sizes) + 1)[1:]
        common = np.minimum(found * self.size / len(self.rows), sizes)
        return common / (self.size + sizes - common)


def names_for(labels: np.ndarray, sizes: np.ndarray, given: Sequence[GivenName]) -> list[str]:
    """Each cluster's is that of the rows most like its own, or blank. The latest wins a tie."""
    names, best = [""] * len(sizes), np.full(len(sizes), LEAST_OVERLAP)
    for one in given:
        overlaps = one.overlaps(labels, sizes)
        if overlaps[j := int(overlaps.argmax())] >= best[j]:
            names[j], best[j] = one.name, overlaps[j]
    return names


def with_name(given: Sequence[GivenName], name: str, members: np.ndarray) -> list[GivenName]:
    """`members` marks the rows of the table that are now called `name`."""
    rows = np.flatnonzero(members) - len(members)
    if not len(rows):
        return list(given)
    drawn = np.random.default_rng(0).choice(rows, min(WITNESSES, len(rows)), replace=False)
    new = GivenName(name, len(rows), tuple(drawn.tolist()))
    return [*(old for old in given if old.rows != new.rows), new][-MOST_NAMES:]
