"""The two half-steps of Lloyd's algorithm.

Which centre is nearest is seldom a close call, so a float32 sketch of the rows, at half the size
and twice the speed, settles nearly all of them. Any row that the sketch's rounding could have
misjudged is measured in float64, so the labels are exactly those of float64 throughout.

The clusters' sums change only when a row switches. They carry their own rounding error, so they
never drift, and the mean of equal rows is exactly that row.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from algorithms.engine.arrays import Floats, Ints
from algorithms.engine.compiling import compiled_methods, compiler, helper, kernel
from algorithms.engine.kernels.lanes import (
    WIDTH,
    LaneArray,
    Lanes,
    as_bits,
    as_lanes,
    fill,
    lowest_bit,
    multiply_add,
    prefetch,
    where,
)
from algorithms.engine.kernels.tiles import rank

Singles = NDArray[np.float32]

UNASSIGNED, TOO_CLOSE = -1, -2
BATCH = 64  # Tiles that are screened before their rows are moved.
LANES, SLOTS = np.uint64(WIDTH), np.uint64(BATCH)  # Unsigned indices skip the check for negatives.


@compiled_methods
class LloydState(NamedTuple):
    """A run of Lloyd's algorithm, which the half-steps change in place."""

    X: Floats
    weights: Floats  # (n,) how many rows each stands for, in whole numbers; empty if all 1
    sketch: Singles  # (tiles, d + 1, 16) (X − origin)·scale, then its squared length
    origin: Floats  # (d,)
    scale: float
    centers: Floats  # (k, d)
    labels: Singles  # (tiles, 16) floats, to be compared in the same lanes as the sketch
    sums: Floats  # (parts, k, 2, d + 1) each column's sum, then the size; value and rounding error

    def assign(self) -> int:
        zero, no = np.int64(0), np.bool_(False)  # Literals would compile `assign` a second time.
        return assign(self, zero, zero, len(self.sketch), no)[0]

    def update(self) -> float:
        return update(self.centers, self.sums)

    def restart(self, start: Floats) -> None:
        """Begin again, from the first k rows of `start`."""
        centers = self.centers
        self.labels.fill(UNASSIGNED)
        self.sums.fill(0)
        for j, c in np.ndindex(centers.shape):
            centers[j, c] = start[j, c]

    def inertia(self) -> float:
        """J, with every row counted once."""
        X, centers, labels, J = self.X, self.centers, self.labels, 0.0
        for i in range(np.uint64(len(X))):
            J += _distance(X, i, centers, np.int64(labels[i // LANES, i % LANES]))
        return J


@kernel
def draw_sketch(X: Floats, origin: Floats, scale: float, sketch: Singles) -> None:
    n, d = X.shape
    rows = as_lanes(sketch)
    for t in range(len(sketch)):
        for lane in range(WIDTH):
            i = np.uint64(t * WIDTH + lane if t * WIDTH + lane < n else n - 1)
            for c in range(d):
                sketch[t, c, lane] = (X[i, c] - origin[c]) * scale
        length = fill(np.float32(0))
        for c in range(d):
            length += rows[t, c] * rows[t, c]
        rows[t, d] = length


@kernel
def assign(state: LloydState, part: int, start: int, stop: int, tally: bool) -> tuple[int, float]:
    """Move each row of tiles start to stop to a strictly nearer centre, if there is one.

    Returns how many rows switched and, if asked to `tally` it, the fall in J.
    """
    X, weights, sketch, origin, scale, centers, labels, sums = state
    k, d = centers.shape
    trios = np.empty(((k + 2) // 3, d, 3), np.float32)
    for j in range(3 * len(trios)):
        for c in range(d):
            trios[j // 3, c, j % 3] = (centers[j, c] - origin[c]) * scale if j < k else np.inf
    guesses = np.empty((BATCH, WIDTH), np.float32)
    unsettled = np.empty(BATCH * WIDTH, np.uint64)
    switched, fall = 0, 0.0

    for first in range(start, stop, BATCH):
        last = first + BATCH if first + BATCH < stop else stop
        listed = _screen(sketch, first, last, trios, labels, guesses, unsettled)
        for entry in range(listed):  # The rows lie scattered, so send for them all at once.
            for c in range(0, d, 8):
                prefetch(X, unsettled[entry], c)
        for entry in range(listed):
            i = unsettled[entry]
            if i >= np.uint64(len(X)):
                break
            t, lane = i // LANES, i % LANES
            old, new = np.int64(labels[t, lane]), np.int64(guesses[t % SLOTS, lane])
            if new == TOO_CLOSE:
                new = _exactly_nearest(X, i, centers, old)
                if new == old:
                    continue
            labels[t, lane] = new
            switched += 1
            weight = weights[i] if len(weights) else 1.0
            _add_row(sums, part, new, X, i, weight)
            if old != UNASSIGNED:
                _add_row(sums, part, old, X, i, -weight)
                if tally:
                    fall += _gain(X, i, centers, np.uint64(old), np.uint64(new))
    return switched, fall


@kernel
def update(centers: Floats, sums: Floats) -> float:
    """Move each centre that has rows to their mean. Returns the fall in J, Σ size·‖move‖²."""
    k, d = centers.shape
    fall = 0.0
    for j in range(k):
        size, _ = _sum_of_parts(sums, j, d)
        for c in range(d if size > 0 else 0):
            value, error = _sum_of_parts(sums, j, c)
            mean = value / size
            mean += (multiply_add(-mean, size, value) + error) / size
            fall += size * (mean - centers[j, c]) * (mean - centers[j, c])
            centers[j, c] = mean
    return fall


@kernel
def own_distances(X: Floats, centers: Floats, labels: Ints, out: Floats) -> None:
    """out[i] = ‖X[i] − centers[labels[i]]‖²."""
    for i in range(len(X)):
        out[i] = _distance(X, np.uint64(i), centers, labels[i])


@compiler(no_cpython_wrapper=True, _nrt=False)
def _screen(
    sketch: Singles,
    first: int,
    last: int,
    trios: Singles,
    labels: Singles,
    guesses: Singles,
    unsettled: NDArray[np.uint64],
) -> int:
    """Guess the labels of tiles first to last. List the rows whose guess differs; count them."""
    rows, guess, label = as_lanes(sketch), as_lanes(guesses), as_lanes(labels)
    for t in range(np.uint64(first), np.uint64(last)):
        guess[t % SLOTS] = _clearly_nearest(rows, t, trios)
    listed = 0
    for group in range(first, last, 4):  # Four tiles fill the 64 bits of an integer.
        differ = 0
        for member in range(4):
            tile = np.uint64(group + member)
            if group + member < last:
                differ |= as_bits(guess[tile % SLOTS] != label[tile]) << member * WIDTH
        while differ:
            unsettled[np.uint64(listed)] = group * WIDTH + lowest_bit(differ)
            differ &= differ - 1
            listed += 1
    return listed


@helper
def _clearly_nearest(rows: LaneArray, t: np.uint64, trios: Singles) -> Lanes:
    """Each row's nearest centre by the sketch, or TOO_CLOSE where float32 cannot be sure.

    With ε = 2⁻²⁴, rounding moves a distance D by less than (d + 4)·ε·D + 2ε·‖row‖. The margin
    below is that bound for two distances, squared, with room to spare and a term for underflow.
    """
    d = np.uint64(trios.shape[1])
    j = nearest = zero = fill(np.float32(0))
    least = second = fill(np.float32(1e37))
    for trio in range(np.uint64(len(trios))):  # Three centres at a time keep the multipliers busy.
        a = b = c = zero
        for column in range(d):
            x = rows[t, column]
            to_a, to_b = x - trios[trio, column, 0], x - trios[trio, column, 1]
            to_c = x - trios[trio, column, 2]
            a, b = multiply_add(to_a, to_a, a), multiply_add(to_b, to_b, b)
            c = multiply_add(to_c, to_c, c)
        nearest, least, second = rank(a, j, nearest, least, second)
        nearest, least, second = rank(b, j + 1, nearest, least, second)
        nearest, least, second = rank(c, j + 2, nearest, least, second)
        j += 3
    margin = least * (1e-4 + 5e-7 * (d + 4)) + rows[t, d] * 1e-9 + 1e-30
    return where(least + margin < second, nearest, TOO_CLOSE)


@helper
def _exactly_nearest(X: Floats, i: np.uint64, centers: Floats, old: int) -> int:
    """The tie rule: the old label stands unless beaten, and otherwise the lowest index wins."""
    nearest, least = old, np.inf
    for j in range(len(centers)):
        distance = _distance(X, i, centers, j)
        if distance < least or (distance == least and j == old):
            nearest, least = j, distance
    return nearest


@helper
def _distance(X: Floats, i: np.uint64, centers: Floats, j: int) -> float:
    distance = 0.0
    for c in range(X.shape[1]):
        difference = X[i, c] - centers[np.uint64(j), c]
        distance += difference * difference
    return distance


@helper
def _gain(X: Floats, i: np.uint64, centers: Floats, old: np.uint64, new: np.uint64) -> float:
    before, after = 0.0, 0.0
    for c in range(X.shape[1]):
        a, b = X[i, c] - centers[old, c], X[i, c] - centers[new, c]
        before += a * a
        after += b * b
    return before - after


@helper
def _add_row(sums: Floats, part: int, cluster: int, X: Floats, i: np.uint64, weight: float) -> None:
    p, j, d = np.uint64(part), np.uint64(cluster), np.uint64(X.shape[1])
    for c in range(d):
        sums[p, j, 0, c], lost = _two_sum(sums[p, j, 0, c], weight * X[i, c])
        sums[p, j, 1, c] += lost
    sums[p, j, 0, d] += weight


@helper
def _sum_of_parts(sums: Floats, j: int, c: int) -> tuple[float, float]:
    value, error = 0.0, 0.0
    for part in range(len(sums)):
        value, lost = _two_sum(value, sums[part, j, 0, c])
        error += lost + sums[part, j, 1, c]
    return value, error


@helper
def _two_sum(a: float, b: float) -> tuple[float, float]:
    """a + b as rounded, and exactly what the rounding lost (Knuth)."""
    rounded = a + b
    b_part = rounded - a
    return rounded, (a - (rounded - b_part)) + (b - b_part)
