"""Lloyd's algorithm: assign each row to a centre, move each centre to its rows' mean, repeat.

The first assignment goes to the nearest centre, the lowest index winning a tie. After that a row
keeps its label unless another centre is strictly nearer. A centre with no rows stays where it is.
"""

from typing import Protocol

import numpy as np

from algorithms.engine.arrays import Floats
from algorithms.engine.compiling import kernel
from algorithms.engine.rows import LloydState


class HalfSteps(Protocol):
    def assign(self) -> int:
        """label(i) ← argminⱼ ‖xᵢ − μⱼ‖². Returns how many rows switched."""

    def update(self) -> float:
        """μⱼ ← the mean of the rows labelled j. Returns how far that lowered the inertia J."""


def lloyd(run: HalfSteps, max_iter: int, tol: float) -> bool:
    """Alternate the half-steps. Returns whether the run came to rest."""
    for _ in range(max_iter):
        switched = run.assign()
        if switched == 0:
            return True
        fall = run.update()
        if fall < tol:
            return True
    return False


compiled_lloyd = kernel(lloyd)
"""The same loop in machine code, for a search, which makes thousands of runs and watches none."""


@kernel
def least_inertia(run: LloydState, starts: Floats, max_iter: int, tol: float) -> float:
    """The lowest J that the loop reaches from any of the starts."""
    least = np.inf
    for start in starts:
        run.restart(start)
        compiled_lloyd(run, max_iter, tol)
        J = run.inertia()
        least = J if least > J else least
    return least
