"""Groups of any shape, with an empty band between them: rings, crescents, blocks with a slit.

This uses no model, since the shapes that it looks for are those that defeat Gaussians.
"""

import numpy as np

from algorithms.engine.arrays import Bools, Floats, Ints
from algorithms.engine.distances import nearest_rows, two_nearest
from algorithms.verdict.thresholds import THRESHOLDS

MOST_ROWS = 2000


def find_islands(X: Floats) -> tuple[Ints, Bools]:
    """Each row's island, and which islands curve around an empty middle."""
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import connected_components

    rows, count = X[:MOST_ROWS], THRESHOLDS.island_neighbours + 1
    n = len(rows)
    if n < 2 * THRESHOLDS.island_shore:
        return np.zeros(len(X), np.int64), np.zeros(1, bool)
    distances, neighbours = nearest_rows(rows, count)
    near = csr_array((np.ones(n * count), neighbours.ravel(), np.arange(n + 1) * count), (n, n))
    _, part_of = connected_components(near * near.T, directed=False)

    sizes = np.bincount(part_of)
    sizable = (sizes >= min(count, sizes.max()))[part_of]
    rows, reach = rows[sizable], distances[sizable, count // 2]
    parts = np.unique(part_of[sizable], return_inverse=True)[1]
    island_of = _joined_across_chance_gaps(rows, parts)
    members = island_of == np.unique(island_of)[:, None]
    hollow = np.array([_is_hollow(rows[own], reach[own]) for own in members])
    if len(members) == 1:
        return np.zeros(len(X), np.int64), hollow
    return island_of[two_nearest(X, rows).labels], hollow


def lie_across_a_band(A: Floats, B: Floats) -> bool:
    """Whether these rows alone would prove the gap between them."""
    labels = np.repeat([0, 1], [len(A), len(B)])
    return bool(_joined_across_chance_gaps(np.vstack([A, B]), labels).any())


def _joined_across_chance_gaps(rows: Floats, island_of: Ints) -> Ints:
    """A gap is real if a band as wide, on either side of it, holds many rows."""
    count = island_of.max() + 1
    to_island = np.array([two_nearest(rows, rows[island_of == j]).least for j in range(count)])
    while len(to_island) > 1:
        each = [to_island[:, island_of == j] for j in range(len(to_island))]
        gaps = np.array([to_others.min(axis=1) for to_others in each])  # squared, like the rest
        shores = np.array([(each[j] < 4 * gap[:, None]).sum(axis=1) for j, gap in enumerate(gaps)])
        by_chance = (np.minimum(shores, shores.T) < THRESHOLDS.island_shore) & (gaps > 0)
        if not by_chance.any():
            break
        a, b = sorted(np.unravel_index(np.where(by_chance, gaps, np.inf).argmin(), gaps.shape))
        to_island[a] = np.minimum(to_island[a], to_island[b])
        to_island = np.delete(to_island, b, axis=0)
        island_of = np.where(island_of == b, a, island_of - (island_of > b))
    return island_of


def _is_hollow(rows: Floats, reach: Floats) -> bool:
    if rows.shape[1] == 1 or len(rows) < THRESHOLDS.island_shore:
        return False
    from_middle = np.sort(np.linalg.norm(rows - rows.mean(axis=0), axis=1))
    return bool(
        from_middle[THRESHOLDS.smallest_group] > THRESHOLDS.hollow * np.quantile(reach, 0.9)
    )
