"""The inner loop of greedy k-means++."""

from algorithms.engine.arrays import Floats, Ints
from algorithms.engine.compiling import helper, kernel
from algorithms.engine.kernels.lanes import WIDTH, as_lanes, minimum, total
from algorithms.engine.kernels.tiles import squared_distance


@kernel
def add_seeds(
    X: Floats,
    tiles: Floats,
    weights: Floats,
    costs: Floats,
    running: Floats,
    draws: Floats,
    chosen: Ints,
) -> None:
    """Choose a row for each line of uniform `draws`.

    A row's cost is its weight times its squared distance to the nearest seed. Each draw proposes
    a row with probability proportional to its cost, and the proposal that leaves the least total
    cost wins. `running` is the cumulative cost by tile; it and `costs` are kept up to date.
    """
    rows, weight, cost = as_lanes(tiles), as_lanes(weights), as_lanes(costs)
    for seed in range(len(draws)):
        least = running[-1]
        for trial in range(draws.shape[1]):
            row = _row_at(costs, running, draws[seed, trial] * running[-1])
            left = cost[0] * 0.0
            for t in range(len(rows)):
                left += minimum(cost[t], weight[t] * squared_distance(rows, t, X, row))
            if trial == 0 or total(left) < least * (1 - 1e-9):  # Rounding must not break ties.
                least, chosen[seed] = total(left), row
        so_far = 0.0
        for t in range(len(rows)):
            cost[t] = minimum(cost[t], weight[t] * squared_distance(rows, t, X, chosen[seed]))
            so_far += total(cost[t])
            running[t] = so_far


@helper
def _row_at(costs: Floats, running: Floats, target: float) -> int:
    """The row at which the cumulative cost passes `target`; never one that costs nothing."""
    t = 0
    while t < len(running) - 1 and running[t] <= target:
        t += 1
    so_far, row = running[t - 1] if t else 0.0, 0
    for lane in range(WIDTH):
        if costs[t, lane] > 0 and so_far <= target:
            row = t * WIDTH + lane
        so_far += costs[t, lane]
    return row
