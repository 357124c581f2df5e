"""How often the default `fit_kmeans` finds the optimum, beside scikit-learn's ten starts."""

import time
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
from sklearn.cluster import KMeans

from algorithms import fit_kmeans
from algorithms.engine.arrays import Floats
from benchmarks.stopwatch import milliseconds, print_table

SEEDS = 50
PUBLISHED = "2d-20c-no0.csv"
PUBLISHED_K, PUBLISHED_BEST = 20, 1724.797


def report(rng: np.random.Generator, labelled: Path | None) -> None:
    print_table(
        f"Seeds, of {SEEDS}, that end within 0.5% of the least inertia known",
        ["Data", "K", "Softmeans", "Time a fit", "scikit-learn, 10 starts", "Time a fit"],
        (_compare(*case) for case in _cases(rng, labelled)),
    )


def _cases(
    rng: np.random.Generator, labelled: Path | None
) -> Iterator[tuple[str, Floats, int, float]]:
    if labelled:
        X = np.loadtxt(labelled / PUBLISHED, delimiter=",", skiprows=1, usecols=(0, 1))
        yield PUBLISHED, X, PUBLISHED_K, PUBLISHED_BEST
    for k in rng.integers(30, 51, size=2).tolist():
        X, centers = _touching_clusters(k, rng)
        yield f"{len(X):,} rows, touching", X, k, fit_kmeans(X, k, init=centers).inertia


def _touching_clusters(k: int, rng: np.random.Generator) -> tuple[Floats, Floats]:
    """Unit Gaussians of unequal size, packed as close as 3.3 apart, and their true centres."""
    centers: list[Floats] = []
    while len(centers) < k:
        center = rng.uniform(0, 4.6 * np.sqrt(k), 2)
        if all(np.linalg.norm(center - other) > 3.3 for other in centers):
            centers.append(center)
    X = np.repeat(centers, rng.integers(40, 150, k), axis=0)
    return X + rng.normal(size=X.shape), np.array(centers)


def _compare(name: str, X: Floats, k: int, known: float) -> list[str]:
    ours = _over_seeds(lambda seed: fit_kmeans(X, k, seed=seed).inertia)
    theirs = _over_seeds(lambda seed: KMeans(k, n_init=10, random_state=seed).fit(X).inertia_)
    best = min(known, ours[0].min(), theirs[0].min())
    row = [name, str(k)]
    for inertias, seconds in ours, theirs:
        row += [str((inertias <= 1.005 * best).sum()), milliseconds(seconds)]
    return row


def _over_seeds(fit: Callable[[int], float]) -> tuple[Floats, float]:
    start = time.perf_counter()
    inertias = np.array([fit(seed) for seed in range(SEEDS)])
    return inertias, (time.perf_counter() - start) / SEEDS
