"""How close the verdict came to being another."""

from algorithms.verdict.merging import Grouping
from algorithms.verdict.thresholds import THRESHOLDS


def structure_of(grouping: Grouping) -> str:
    if not grouping.kept:
        return "none"
    return "separate" if all(valley.is_gap for valley in grouping.kept) else "overlapping"


def firmness_of(grouping: Grouping, n_rows: int, all_seen: bool) -> tuple[str, int | None]:
    """How firm the verdict is, and the runner-up if there is a close one.

    It is firm only if BIC counts the same groups. `all_seen` says that no column is so coarse
    that a valley could hide in it.
    """
    k = int(grouping.group_of.max()) + 1
    weakest_kept = min((valley.evidence for valley in grouping.kept), default=float("inf"))
    if grouping.found > k:
        return "tentative", grouping.found
    if grouping.curved or (k == 1 and n_rows < THRESHOLDS.rows_to_see_a_valley):
        return "tentative", None
    if weakest_kept <= THRESHOLDS.valley_evidence:
        return "tentative", k - 1
    if (strongest := max((valley.evidence for valley in grouping.dismissed), default=0)) > 0:
        return "tentative" if strongest > THRESHOLDS.valley_evidence / 2 else "likely", k + 1
    decisive = weakest_kept > THRESHOLDS.decisive_evidence and len(grouping.group_of) == k
    ruled_out = k > 1 or (all_seen and n_rows >= THRESHOLDS.rows_to_rule_one_out)
    return "firm" if decisive and ruled_out else "likely", None
