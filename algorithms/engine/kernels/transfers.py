"""Hartigan's method: move one row at a time, counting what the move does to both means."""

from algorithms.engine.arrays import Floats, Ints
from algorithms.engine.compiling import kernel


@kernel
def transfer_rows(X: Floats, centers: Floats, labels: Ints, sizes: Ints) -> int:
    """One pass that makes every transfer that lowers J. Returns how many it made.

    Leaving a cluster of m rows saves m/(m − 1)·distance², and joining one costs
    m/(m + 1)·distance². So a move can pay even when the row's own centre is the nearest.
    """
    k, d = centers.shape
    transfers = 0
    for i in range(len(X)):
        old = new = labels[i]
        if sizes[old] == 1:
            continue
        least = 1e308
        for j in range(k):
            distance = 0.0
            for c in range(d):
                distance += (X[i, c] - centers[j, c]) * (X[i, c] - centers[j, c])
            # Staying gets a small discount, so that rounding cannot shuttle a tied row for ever.
            cost = distance * sizes[j] / (sizes[j] - 1 + 1e-6 if j == old else sizes[j] + 1)
            if cost < least:
                new, least = j, cost
        if new != old:
            labels[i], sizes[old], sizes[new] = new, sizes[old] - 1, sizes[new] + 1
            for c in range(d):
                centers[old, c] -= (X[i, c] - centers[old, c]) / sizes[old]
                centers[new, c] += (X[i, c] - centers[new, c]) / sizes[new]
            transfers += 1
    return transfers
