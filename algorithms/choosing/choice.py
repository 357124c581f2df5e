"""The answer to "how many clusters?": one verdict, beside the four textbook criteria."""

from dataclasses import dataclass

from numpy.typing import ArrayLike

from algorithms.arrays import Floats, Ints, as_matrix, check_choice, check_count
from algorithms.choosing import wording
from algorithms.choosing.curves import Curves, curve_rows, trace_curves
from algorithms.choosing.partition import Partition
from algorithms.choosing.verdict import reach_verdict
from algorithms.gap import REFERENCES
from algorithms.parallel import Progress, reporting, stage
from algorithms.sweep import trim_range

LEAST_RANGE = 10


@dataclass(frozen=True)
class KChoice(Curves):
    k: int
    """1 means no clusters."""
    labels: Ints
    """For all rows, with the clusters numbered by size."""
    explanation: str
    structure: str
    """One of "separate", "overlapping" and "none"."""
    firmness: str
    """One of "firm", "likely" and "tentative"."""
    runner_up: int | None
    caveats: tuple[str, ...]
    reasons: dict[str, str]
    """Why each of `picks` agrees with the verdict or differs from it."""
    sample: Ints
    """The positions of the rows that the curves describe."""
    partition: Partition

    def memberships(self, X: ArrayLike) -> Floats:
        """The probability of each cluster for any rows, as (n, k)."""
        return self.partition.memberships(X)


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
    if k_max is not None:
        check_count(k_max, "k_max")

    with reporting(progress) as report:
        verdict = reach_verdict(X, k_max, seed)
        sample = curve_rows(X, seed)
        k_max, trimmed = trim_range(X[sample], k_max or range_beyond(verdict.k))
        curves = trace_curves(X[sample], k_max, seed, reference, stage(report, 0.3, 1))

    return KChoice(
        **vars(curves),
        k=verdict.k,
        labels=verdict.labels,
        explanation=wording.explain(verdict),
        structure=verdict.structure,
        firmness=verdict.firmness,
        runner_up=verdict.runner_up,
        caveats=wording.caveats(verdict, len(sample), trimmed),
        reasons=wording.reasons(verdict, curves),
        sample=sample,
        partition=verdict.partition,
    )


def range_beyond(k: int) -> int:
    """A range long enough to show the curves turning after K = k."""
    return max(LEAST_RANGE, k + 4)
