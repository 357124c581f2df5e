"""The answer to "how many clusters?": one verdict, beside the four textbook criteria."""

from dataclasses import dataclass

from numpy.typing import ArrayLike

from algorithms.criteria.curves import Curves, curve_rows, trace_curves
from algorithms.criteria.gap import REFERENCES
from algorithms.engine.arrays import Floats, Ints, as_matrix, check_choice
from algorithms.engine.parallel import Progress, reporting, stage
from algorithms.verdict.rule import Verdict, reach_verdict

LEAST_RANGE = 10


@dataclass(frozen=True)
class KChoice(Verdict, Curves):
    sample: Ints
    """The positions of the rows that the curves describe."""


def choose_k(
    X: ArrayLike,
    k_max: int | None = None,
    seed: int = 0,
    reference: str = "pca",
    progress: Progress | None = None,
) -> KChoice:
    """Decide how many clusters X has. With no `k_max`, the range reaches past the answer."""
    X = as_matrix(X)
    check_choice(reference, REFERENCES, "reference")
    with reporting(progress) as report:
        verdict = reach_verdict(X, k_max, stage(report, 0, 0.3))
        return beside_curves(verdict, X, k_max, seed, reference, stage(report, 0.3, 1))


def beside_curves(
    verdict: Verdict,
    X: Floats,
    k_max: int | None = None,
    seed: int = 0,
    reference: str = "pca",
    progress: Progress | None = None,
) -> KChoice:
    """The second half of `choose_k`, for a verdict already reached."""
    sample = curve_rows(X, seed)
    curves = trace_curves(X[sample], k_max or range_beyond(verdict.k), seed, reference, progress)
    return KChoice(**vars(verdict), **vars(curves), sample=sample)


def range_beyond(k: int) -> int:
    """A range long enough to show the curves turning after K = k."""
    return max(LEAST_RANGE, k + 4)
