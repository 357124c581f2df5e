"""How close the verdict came to being another."""

from algorithms.verdict.merging import DECISIVE_EVIDENCE, SOME_EVIDENCE, STRONG_EVIDENCE, Grouping

ROWS_TO_SEE_A_VALLEY = 30
ROWS_TO_RULE_ONE_OUT = 100


def structure_of(grouping: Grouping) -> str:
    if not grouping.kept:
        return "none"
    return "separate" if all(valley.is_gap for valley in grouping.kept) else "overlapping"


def firmness_of(grouping: Grouping, n_rows: int) -> tuple[str, int | None]:
    """How firm the verdict is, and the runner-up if there is a close one."""
    k = int(grouping.cluster_of.max()) + 1
    if grouping.found > k:
        return "tentative", grouping.found
    if k > 1 and not grouping.proved:
        return "tentative", 1
    weakest_kept = min((valley.evidence for valley in grouping.kept), default=float("inf"))
    if weakest_kept <= STRONG_EVIDENCE:
        return "likely" if weakest_kept > SOME_EVIDENCE else "tentative", k - 1
    if any(valley.evidence > SOME_EVIDENCE for valley in grouping.dismissed):
        return "likely", k + 1
    if k > 1:
        return "firm" if weakest_kept > DECISIVE_EVIDENCE else "likely", None
    if n_rows < ROWS_TO_SEE_A_VALLEY:
        return "tentative", None
    return "firm" if n_rows >= ROWS_TO_RULE_ONE_OUT else "likely", None
