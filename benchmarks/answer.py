"""The whole answer (segments, verdict and four curves) on tables of many shapes.

    python -m benchmarks.answer [--seed N] [--plain]

Each is timed once, in a warm process of its own, whose peak resident memory is counted whole.
"""

import argparse
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from multiprocessing import get_context

import numpy as np
import pandas as pd

import algorithms
import softmeans
from benchmarks.stopwatch import peak_resident, print_table
from softmeans.tables.reading.limits import MAX_CELLS, MAX_COLUMNS, MAX_ROWS


@dataclass(frozen=True)
class Case:
    rows: int
    columns: int
    clusters: int
    seconds: float
    gigabytes: float | None = None
    kind: str = "numbers"

    def table(self, seed: int) -> pd.DataFrame:
        """Clouds of unequal size and spread, whose columns are correlated."""
        rng, (n, d, k) = np.random.default_rng(seed), (self.rows, self.columns, self.clusters)
        labels = rng.choice(k, n, p=rng.dirichlet(np.full(k, 8)))
        X = rng.normal(size=(n, d)) + rng.normal(size=(n, 3)) @ rng.normal(0, 0.3, (3, d))
        X *= rng.uniform(0.7, 1.3, k)[labels, None]
        X += rng.normal(0, 0.7 + 2.5 * k ** (1 / d + 0.5) / d, (k, d))[labels]
        frame = pd.DataFrame(X.round(0 if self.kind == "whole numbers" else 4)).add_prefix("x")
        if self.kind == "mixed, with gaps":
            for name in frame.columns[: (d + 1) // 2]:
                frame[name] = pd.qcut(frame[name], 3, ["red", "green", "blue"]).astype("str")
            frame = frame.mask(rng.random((n, d)) < 0.05)
        return frame


CASES = (
    Case(1_000, 15, 4, 1),
    Case(1_000, 15, 4, 1, kind="mixed, with gaps"),
    Case(3_000, 64, 10, 3, kind="whole numbers"),
    Case(7_500, 2, 50, 3),
    Case(2_000, 1_000, 5, 10, 1),
    Case(64, 7_000, 4, 10, 1),
    Case(20_000, 384, 8, 15, 1.5),
)


def whole_answer(frame: pd.DataFrame) -> int:
    analysis = softmeans.analyse(frame)
    algorithms.beside_curves(analysis.verdict, analysis.prepared.X)
    return analysis.k


def measured(case: Case, seed: int) -> tuple[float, float, int]:
    """Seconds, gigabytes, and the K that was found."""
    algorithms.warm_up()
    whole_answer(Case(200, 40, 2, 0, kind="mixed, with gaps").table(0))
    frame = case.table(seed)
    with peak_resident() as peak:
        began = time.perf_counter()
        k = whole_answer(frame)
        seconds = time.perf_counter() - began
    return seconds, peak[0] / 1e9, k


def in_its_own_process(case: Case, seed: int) -> tuple[float, float, int]:
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(measured, case, seed).result()


def rows(seed: int, plain: bool) -> Iterator[list[str]]:
    for case in CASES:
        seconds, gigabytes, k = in_its_own_process(case, seed)
        met = seconds <= case.seconds and gigabytes <= (case.gigabytes or np.inf)
        target = f"{case.seconds:g} s" + (f", {case.gigabytes:g} GB" if case.gigabytes else "")
        larger = replace(case, rows=10 * case.rows), replace(case, columns=10 * case.columns)
        yield [
            f"{case.rows:,} × {case.columns:,}, {case.kind}",
            f"{k} of {case.clusters}",
            f"{seconds:.2f} s, {gigabytes:.2f} GB",
            target + ("" if met else ", **missed**"),
            *("" if plain else _at_ten_times(one, seed) for one in larger),
        ]


def _at_ten_times(case: Case, seed: int) -> str:
    if case.rows > MAX_ROWS or case.columns > MAX_COLUMNS or case.rows * case.columns > MAX_CELLS:
        return "past the limits"
    seconds, gigabytes, _ = in_its_own_process(case, seed)
    return f"{seconds:.1f} s, {gigabytes:.2f} GB"


def main() -> None:
    parser = argparse.ArgumentParser(description="Time the whole answer.")
    parser.add_argument("--seed", type=int, default=0, help="draws the data")
    parser.add_argument("--plain", action="store_true", help="leave out the larger tables")
    args = parser.parse_args()
    header = ["Table", "K found", "Measured", "Target", "10 × rows", "10 × columns"]
    print_table(f"The whole answer (seed {args.seed})", header, rows(args.seed, args.plain))


if __name__ == "__main__":
    main()
