"""Score the verdict beside each single criterion: `python -m benchmarks.verdict [folder]`."""

import argparse
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from algorithms.criteria.curves import curve_rows, trace_curves
from algorithms.verdict.choice import range_beyond
from algorithms.verdict.rule import reach_verdict
from benchmarks.verdict_cases import Case, classics, clustered, labelled, unclustered

JUDGES = {
    "verdict": "Verdict",
    "elbow": "Elbow",
    "silhouette": "Silhouette",
    "gap": "Gap",
    "bic": "BIC",
}
FIRST_SEED = 10_000  # The rule was developed on seeds below 1,000.


@dataclass(frozen=True)
class Outcome:
    name: str
    shape: tuple[int, ...]
    right: tuple[int, ...]
    picks: dict[str, int]
    firmness: str

    def is_right(self, judge: str = "verdict") -> bool:
        return self.picks[judge] in self.right


def judge(case: Case) -> Outcome:
    """The verdict finds its own range. The criteria are handed one that holds the answer."""
    verdict = reach_verdict(case.X)
    curves = trace_curves(case.X[curve_rows(case.X, seed=0)], range_beyond(max(case.right)))
    # "No clear elbow" counts as "no clusters".
    picks = {"verdict": verdict.k} | {name: pick or 1 for name, pick in curves.picks.items()}
    return Outcome(case.name, case.X.shape, case.right, picks, verdict.firmness)


def print_table(header: list[str], rows: Iterable[Iterable[object]]) -> None:
    for row in header, ["---"] * len(header), *rows:
        print("|", " | ".join(map(str, row)), "|")
    print()


def report(groups: dict[str, list[Outcome]]) -> None:
    everything = [outcome for outcomes in groups.values() for outcome in outcomes]
    mixtures, clouds = groups["Generated mixtures"], groups["Generated, no clusters"]
    pooled = {"Mixtures pooled with as many unclustered": mixtures + clouds[: len(mixtures)]}
    print_table(
        ["Right answers", "Sets", *JUDGES.values()],
        (
            [title, len(outcomes), *(sum(o.is_right(name) for o in outcomes) for name in JUDGES)]
            for title, outcomes in (groups | pooled).items()
        ),
    )
    by_firmness = {
        firmness: [o.is_right() for o in everything if o.firmness == firmness]
        for firmness in ("firm", "likely", "tentative")
    }
    print_table(
        ["The verdict said", "Sets", "Right"],
        ([firmness, len(hits), sum(hits)] for firmness, hits in by_firmness.items()),
    )
    print_table(
        ["Wrong on", "Rows × columns", "True K", "Verdict", "Said to be"],
        (
            [o.name, "{:,} × {}".format(*o.shape), o.right[0], o.picks["verdict"], o.firmness]
            for o in everything
            if not o.is_right()
        ),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, help="labelled sets, with an index.csv")
    parser.add_argument("--unclustered", type=int, default=200, help="how many to generate")
    parser.add_argument("--mixtures", type=int, default=150, help="how many to generate")
    parser.add_argument("--first-seed", type=int, default=FIRST_SEED)
    options = parser.parse_args()

    def seeds(count: int) -> range:
        return range(options.first_seed, options.first_seed + count)

    groups: dict[str, Iterable[Case]] = {
        "Classic tables": classics(),
        "Generated, no clusters": map(unclustered, seeds(options.unclustered)),
        "Generated mixtures": map(clustered, seeds(options.mixtures)),
    }
    if options.folder:
        groups = {"Labelled sets": labelled(options.folder)} | groups
    report({title: [judge(case) for case in cases] for title, cases in groups.items()})


if __name__ == "__main__":
    main()
