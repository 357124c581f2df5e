"""The functions of `algorithms` against the fastest peer, as Markdown tables.

    python -m benchmarks.functions [--seed N] [--labelled FOLDER] [table ...]

Every contestant gets the same data, start and number of iterations, on all cores, and its best
time counts. Each job is run at the corners of its range and at sizes drawn from the seed.
"""

import argparse
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.random import Generator

import algorithms
from algorithms.engine.arrays import Floats, Ints
from algorithms.mixed.em import MixedEM
from algorithms.mixed.rows import GAP, MixedRows
from benchmarks import optimum, peers
from benchmarks.stopwatch import best_time, milliseconds, peak_megabytes, print_table

ITERATIONS = 20
GAP_SETTINGS: dict[str, Any] = {"n_refs": 20, "n_init": 3, "max_iter": 25}


@dataclass(frozen=True)
class Race:
    ours: Callable[[], Any]
    theirs: peers.Jobs
    agree: Callable[[Any, Any], bool]


@dataclass(frozen=True)
class Job:
    name: str
    race: Callable[[int, int, int, Generator], Race]
    target: float
    rows: tuple[int, int]
    columns: tuple[int, int]
    clusters: tuple[int, int] = (3, 12)
    corners: bool = True

    def sizes(self, rng: Generator) -> Iterator[tuple[int, int, int]]:
        """Rows, columns and K: two opposite corners of the range, then a size from within it."""
        if self.corners:
            for n, d in zip(self.rows, reversed(self.columns), strict=True):
                yield n, d, _draw(self.clusters, rng)
        yield _draw(self.rows, rng), _draw(self.columns, rng), _draw(self.clusters, rng)


def _draw(bounds: tuple[int, int], rng: Generator) -> int:
    return int(rng.integers(*bounds, endpoint=True))


def blobs(n: int, d: int, k: int, rng: Generator) -> tuple[Floats, Ints]:
    """Unit Gaussians that overlap in any number of columns, so that no run ends early."""
    labels = rng.integers(k, size=n)
    return rng.normal(0, 4 / np.sqrt(d), (k, d))[labels] + rng.normal(size=(n, d)), labels


def lloyd(n: int, d: int, k: int, rng: Generator, clustered: bool = True) -> Race:
    X = blobs(n, d, k, rng)[0] if clustered else rng.random((n, d))
    start = X[:k].copy()
    fit = partial(algorithms.fit_kmeans, X, k, init=start, max_iter=ITERATIONS)
    theirs = peers.lloyd(X, start, iterations=len(fit().steps) // 2)
    return Race(lambda: fit().inertia, theirs, partial(np.allclose, rtol=1e-3))  # faiss: float32


def gap(n: int, d: int, k: int, rng: Generator) -> Race:
    X, _ = blobs(n, d, 3, rng)
    return Race(
        lambda: algorithms.gap_statistic(X, k, **GAP_SETTINGS).gap,
        peers.gap(X, k, **GAP_SETTINGS),
        partial(np.allclose, atol=0.05 + 2 / np.sqrt(n)),  # Each draws its own references.
    )


def silhouette(n: int, d: int, k: int, rng: Generator) -> Race:
    X, labels = blobs(n, d, k, rng)
    ours = partial(algorithms.silhouette, X, labels)
    return Race(ours, peers.silhouette(X, labels), partial(np.allclose, atol=1e-7))


def em(n: int, d: int, k: int, rng: Generator, covariance: str = "full") -> Race:
    X, _ = blobs(n, d, k, rng)
    means = algorithms.fit_kmeans(X, k, n_init=1, max_iter=2).centers
    fit = partial(algorithms.fit_mixture, X, k, covariance, means, max_iter=ITERATIONS, tol=0)
    theirs = peers.em(X, fit().steps[0], covariance, ITERATIONS)
    return Race(lambda: fit().means, theirs, partial(np.allclose, atol=1e-6))


def mixed_em(n: int, d: int, k: int, rng: Generator, gaps: float = 0) -> Race:
    """Half the columns are categories of four levels."""
    X, _ = blobs(n, d, k, rng)
    numbers, codes = X[:, : d // 2], np.digitize(X[:, d // 2 :], [-1, 0, 1])
    rows = MixedRows(
        np.where(rng.random(numbers.shape) < gaps, np.nan, numbers),
        np.where(rng.random(codes.shape) < gaps, GAP, codes),
        (4,) * codes.shape[1],
    )
    model = algorithms.COVARIANCE_MODELS["diag"]
    start = MixedEM(rows, model).from_labels(algorithms.fit_kmeans(X, k, n_init=1).labels, k)
    return Race(
        lambda: MixedEM(rows, model).run(start, ITERATIONS, 0).last.means,
        peers.mixed_em(rows, start, ITERATIONS),
        partial(np.allclose, atol=1e-4 + gaps),  # It skips a gap, where we take its expectation.
    )


TALL: dict[str, Any] = {"rows": (100_000, 1_000_000), "columns": (2, 8)}
WIDE: dict[str, Any] = {"rows": (100_000, 100_000), "columns": (30, 50), "clusters": (5, 25)}
MIXED: dict[str, Any] = {"rows": (20_000, 100_000), "columns": (2, 30), "clusters": (3, 8)}
TINY: dict[str, Any] = {"rows": (100, 100), "columns": (2, 4), "clusters": (2, 3), "corners": False}
RACES = {
    "lloyd": [
        Job("Lloyd", lloyd, 4, **TALL),
        Job("Lloyd, no clusters", partial(lloyd, clustered=False), 4, **TALL, corners=False),
        Job("Lloyd", lloyd, 2, **WIDE),
        Job("Lloyd, no clusters", partial(lloyd, clustered=False), 2, **WIDE, corners=False),
    ],
    "gap": [Job("Gap statistic", gap, 12, (500, 10_000), (2, 10), clusters=(8, 10))],
    "silhouette": [Job("Silhouette", silhouette, 15, (5_000, 50_000), (2, 10))],
    "em": [Job("EM, full", em, 15, **MIXED)],
    "mixed": [
        Job("Mixed EM", mixed_em, 20, (2_000, 100_000), (6, 30), (3, 8)),
        Job(
            "Mixed EM, 5% gaps", partial(mixed_em, gaps=0.05), 20, (2_000, 100_000), (6, 30), (3, 8)
        ),
    ],
    "shapes": [
        Job(f"EM, {shape}", partial(em, covariance=shape), 5, **MIXED, corners=False)
        for shape in ("tied", "diag", "spherical")
    ],
    "tiny": [
        Job("Lloyd", lloyd, 1, **TINY),
        Job("Gap statistic", gap, 1, **TINY),
        Job("Silhouette", silhouette, 1, **TINY),
        Job("EM, full", em, 1, **TINY),
    ],
}


def race_rows(jobs: list[Job], rng: Generator) -> Iterator[list[str]]:
    for job in jobs:
        for n, d, k in job.sizes(rng):
            race = job.race(n, d, k, rng)
            if not race.theirs:
                continue
            ours, answer = best_time(race.ours)
            results = {name: best_time(peer) for name, peer in race.theirs.items()}
            fastest = min(results, key=lambda name: results[name][0])
            theirs = results[fastest][0]
            differ = [name for name, (_, other) in results.items() if not race.agree(answer, other)]
            yield [
                job.name,
                f"{n:,} × {d}",
                str(k),
                milliseconds(ours),
                f"{milliseconds(theirs)}, {fastest}",
                f"{theirs / ours:.1f}",
                f"{job.target:g}{'' if theirs / ours >= job.target else ', **missed**'}",
                f"**not {', '.join(differ)}**" if differ else "yes",
            ]


def growth_rows(rng: Generator) -> Iterator[list[str]]:
    d, k = 8, 7
    calls: list[tuple[str, int, Callable[[Floats, Ints], Any]]] = [
        ("`fit_kmeans`", 100_000, lambda X, _: algorithms.fit_kmeans(X, k)),
        ("`fit_mixture`", 100_000, lambda X, _: algorithms.fit_mixture(X, k)),
        ("`sweep_kmeans`", 100_000, lambda X, _: algorithms.sweep_kmeans(X, 10)),
        ("`gap_statistic`", 2_000, lambda X, _: algorithms.gap_statistic(X, 10)),
        ("`silhouette`", 5_000, algorithms.silhouette),
    ]
    for name, n, call in calls:
        X, labels = blobs(10 * n, d, k, rng)
        row = [name, f"{n:,} × {d}"]
        for size in n, 10 * n:
            job = partial(call, X[:size], labels[:size])
            row += [milliseconds(best_time(job)[0]), f"{peak_megabytes(job):,.1f} MB"]
        yield row


def main() -> None:
    tables = [*RACES, "growth", "optimum"]
    parser = argparse.ArgumentParser(description="Time the algorithms beside their peers.")
    parser.add_argument("tables", nargs="*", help=f"any of {', '.join(tables)}; default: all")
    parser.add_argument("--seed", type=int, default=0, help="draws the sizes and the data")
    parser.add_argument("--labelled", type=Path, help=f"a folder that holds {optimum.PUBLISHED}")
    args = parser.parse_args()
    if unknown := set(args.tables) - set(tables):
        parser.error(f"no such table: {', '.join(unknown)}")
    chosen = args.tables or tables
    rng = np.random.default_rng(args.seed)
    algorithms.warm_up()

    if jobs := [job for name in chosen for job in RACES.get(name, [])]:
        header = [
            "Job",
            "Size",
            "K",
            "Softmeans",
            "Fastest peer",
            "Times faster",
            "Target",
            "Agree",
        ]
        print_table(f"Against the fastest peer (seed {args.seed})", header, race_rows(jobs, rng))
    if "growth" in chosen:
        header = [
            "Default call",
            "Size",
            "Time",
            "Memory",
            "Time at 10 × rows",
            "Memory at 10 × rows",
        ]
        print_table("At ten times the rows", header, growth_rows(rng))
    if "optimum" in chosen:
        optimum.report(rng, args.labelled)


if __name__ == "__main__":
    main()
