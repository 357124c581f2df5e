"""What each rule is worth: `python -m benchmarks.ablation tables labelled`.

Each line switches one rule off through its thresholds, and scores everything again.
"""

import argparse
from collections.abc import Callable, Iterable
from pathlib import Path
from unittest.mock import patch

import numpy as np

from algorithms import reach_verdict
from algorithms.verdict.thresholds import THRESHOLDS
from benchmarks.stopwatch import print_table
from benchmarks.tables import HELD_OUT, Task, tasks
from benchmarks.verdict_cases import Case, awkward, clustered, labelled, unclustered
from softmeans import analyse

NEVER = np.inf
SWITCHES: dict[str, dict[str, float]] = {
    "Nothing": {},
    "Repeated rows count once": {"repeats_by_chance": -NEVER},
    "Copied columns count once": {"copied_column": NEVER},
    "Idle columns are left out": {"many_idle": NEVER},
    "Wide tables are reduced": {"wide": NEVER},
    "Fine detail is blurred": {"resolution": 1e-12},
    "Outliers are set aside": {"outlier_reach": 1e300},
    "A stray value is no step of a scale": {"mostly_repeats": 2},
    "A sparse background is no group": {"background_share": -1},
    "An empty band parts two groups": {"island_shore": NEVER},
    "A ring is one group": {"hollow": 1e300},
    "A valley must be deep enough": {"shallowest_valley": 0.999},
    "Faint valleys count if all borders have one": {"faint_evidence": THRESHOLDS.valley_evidence},
    "The natural K has a head start": {"natural_head_start": 0},
    "No segment is a handful": {"handful": 1, "least_group_share": 0, "least_cut_share": 0},
    "Covariances have a ridge": {"ridge": 0},
}


def _right(cases: Iterable[Case]) -> str:
    return str(sum(reach_verdict(case.X).k in case.right for case in cases))


def _mean_score(real: list[Task], k_of: Callable[[Task], int | None]) -> str:
    return f"{np.mean([task.score(analyse(task.path, k_of(task)).labels) for task in real]):.3f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", type=Path, help="as for benchmarks.tables")
    parser.add_argument("labelled", type=Path, help="as for benchmarks.verdict")
    options = parser.parse_args()
    real = [task for task in tasks(options.tables) if task.path.stem not in HELD_OUT]
    groups = {
        "Labelled": list(labelled(options.labelled)),
        "No clusters": [unclustered(seed) for seed in range(100)],
        "Mixtures": [clustered(seed) for seed in range(50)],
        "Awkward": [awkward(seed) for seed in range(36)],
    }

    def scored(rule: str) -> list[str]:
        with patch.dict(vars(THRESHOLDS), SWITCHES[rule]):
            scores = _mean_score(real, lambda task: None), _mean_score(real, lambda task: task.k)
            return [rule, *scores, *map(_right, groups.values())]

    counts = (f"{title}, of {len(cases)}" for title, cases in groups.items())
    header = ["Switched off", "Real, K found", "Real, K given", *counts]
    print_table("Each rule's worth", header, map(scored, SWITCHES))


if __name__ == "__main__":
    main()
