"""Tables whose number of clusters is known: generated ones, classic ones and a labelled folder."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.random import Generator

ROOT = Path(__file__).parents[1]
EXAMPLES = ROOT / "softmeans" / "tables" / "examples"


@dataclass(frozen=True)
class Case:
    name: str
    X: np.ndarray
    right: tuple[int, ...]  # every K that counts as right


def standardise(X: np.ndarray) -> np.ndarray:
    spread = X.std(axis=0)
    return (X - X.mean(axis=0)) / np.where(spread > 0, spread, 1)


def _log_uniform(rng: Generator, low: int, high: int) -> int:
    return round(np.exp(rng.uniform(np.log(low), np.log(high))))


def _rotation(rng: Generator, d: int) -> np.ndarray:
    return np.linalg.qr(rng.normal(size=(d, d)))[0]


def _one_factor(rng: Generator, n: int, d: int) -> np.ndarray:
    """Standard normal columns: independent half the time, else sharing one factor."""
    correlation = rng.choice([0, rng.uniform(0.1, 0.5)])
    shared, own = rng.normal(size=(n, 1)), rng.normal(size=(n, d))
    return np.sqrt(correlation) * shared + np.sqrt(1 - correlation) * own


def _skewed(rng: Generator, n: int, d: int) -> np.ndarray:
    if rng.random() < 0.5:
        return rng.gamma(rng.choice([1, 2]), size=(n, d))
    return np.exp(rng.uniform(0.5, 1) * _one_factor(rng, n, d))


def _heavy_tailed(rng: Generator, n: int, d: int) -> np.ndarray:
    freedom = rng.choice([2, 3, 5])
    scales = rng.chisquare(freedom, size=(n, rng.choice([1, d]))) / freedom
    return rng.normal(size=(n, d)) / np.sqrt(scales)


def _ratings(rng: Generator, n: int, d: int) -> np.ndarray:
    if rng.random() < 0.5:
        return rng.integers(1, 6, size=(n, d))
    return np.clip(np.round(rng.uniform(2.7, 3.7, d) + _one_factor(rng, n, d)), 1, 5)


def _ball(rng: Generator, n: int, d: int) -> np.ndarray:
    directions = rng.normal(size=(n, d))
    directions /= np.linalg.norm(directions, axis=1, keepdims=True)
    return directions * rng.random((n, 1)) ** (1 / d)


def _with_wild_rows(rng: Generator, X: np.ndarray) -> np.ndarray:
    wild = rng.normal(size=(rng.integers(1, 5), X.shape[1])) * X.std(axis=0) * rng.uniform(8, 50)
    return np.vstack([X, X.mean(axis=0) + wild])


CLOUDS: dict[str, Callable[[Generator, int, int], np.ndarray]] = {
    "uniform": lambda rng, n, d: rng.random((n, d)),
    "Gaussian": lambda rng, n, d: rng.normal(size=(n, d)),
    "correlated": lambda rng, n, d: rng.normal(size=(n, d)) @ rng.normal(size=(d, d)),
    "skewed": _skewed,
    "heavy-tailed": _heavy_tailed,
    "counts": lambda rng, n, d: rng.poisson(rng.uniform(0.5, 8, d), size=(n, d)),
    "ratings": _ratings,
    "yes/no columns": lambda rng, n, d: standardise(
        np.hstack(
            [rng.normal(size=(n, d // 2)), rng.random((n, d - d // 2)) < rng.uniform(0.1, 0.5)]
        )
    ),
    "ball": _ball,
    "wild rows": lambda rng, n, d: _with_wild_rows(rng, rng.normal(size=(n, d))),
}


def unclustered(seed: int) -> Case:
    """One cloud of 40 to 5,000 rows and 1 to 20 columns; the kinds take turns."""
    rng = np.random.default_rng([0, seed])
    kind = list(CLOUDS)[seed % len(CLOUDS)]
    n, d = max(40, _log_uniform(rng, 30, 5000)), _log_uniform(rng, 1, 20)
    return Case(f"{kind}, seed {seed}", CLOUDS[kind](rng, n, d).astype(float), (1,))


@dataclass(frozen=True)
class Ranges:
    """The ranges from which one kind of mixture is drawn."""

    k: tuple[int, int] = (2, 10)
    columns: tuple[int, int] = (2, 10)
    rows_each: tuple[int, int] = (40, 250)
    apart: tuple[float, float] = (4.5, 8)  # between neighbours, in standard deviations
    size_ratio: float = 1
    width_ratio: float = 1  # between clusters
    axis_ratio: float = 1  # within a cluster
    clouds: tuple[str, ...] = ("Gaussian",)
    untidy: bool = False


MIXTURES = {
    "round": Ranges(),
    "unequal sizes": Ranges(size_ratio=10, rows_each=(20, 60)),
    "unequal shapes": Ranges(size_ratio=3, width_ratio=3, axis_ratio=5, rows_each=(30, 120)),
    "overlapping": Ranges(k=(2, 6), apart=(3, 4), rows_each=(100, 400)),
    "small": Ranges(k=(2, 4), rows_each=(12, 30)),
    "small and overlapping": Ranges(k=(2, 6), columns=(2, 6), apart=(3, 4), rows_each=(30, 100)),
    "many": Ranges(k=(12, 50), rows_each=(25, 60), size_ratio=2),
    "wide": Ranges(
        columns=(16, 64), apart=(6, 12), rows_each=(25, 100), size_ratio=2, width_ratio=1.5
    ),
    "not Gaussian": Ranges(
        k=(2, 6), apart=(5, 9), clouds=("uniform", "ball", "skewed", "heavy-tailed")
    ),
    "untidy": Ranges(k=(2, 6), apart=(5, 8), untidy=True),
}


def _place(rng: Generator, covariances: list[np.ndarray], apart: float) -> np.ndarray:
    """Centres, each walked out from an earlier one until it is `apart` from all of them."""
    d = len(covariances[0])
    centers = np.zeros((1, d))
    for j, covariance in enumerate(covariances[1:], start=1):
        precisions = np.linalg.inv((np.array(covariances[:j]) + covariance) / 2)
        center, step = centers[rng.integers(j)].copy(), rng.normal(size=d) / np.sqrt(d) / 20
        while (
            np.einsum("ki,kij,kj->k", centers - center, precisions, centers - center).min()
            < apart**2
        ):
            center += step
        centers = np.vstack([centers, center])
    return centers


def clustered(seed: int) -> Case:
    """A mixture of 2 to 50 clusters in 2 to 64 columns; the kinds take turns."""
    rng = np.random.default_rng([1, seed])
    kind, ranges = list(MIXTURES.items())[seed % len(MIXTURES)]
    k, d = _log_uniform(rng, *ranges.k), _log_uniform(rng, *ranges.columns)
    sizes = _log_uniform(rng, *ranges.rows_each) * ranges.size_ratio ** rng.random(k)
    widths = ranges.width_ratio ** rng.random(k)
    stretches = [w * ranges.axis_ratio ** rng.random((d, 1)) * _rotation(rng, d) for w in widths]
    centers = _place(rng, [A.T @ A for A in stretches], rng.uniform(*ranges.apart))
    cloud = rng.choice(ranges.clouds)
    parts = [CLOUDS[cloud](rng, round(size), d) for size in sizes]
    if cloud != "Gaussian":
        parts = [standardise(part) for part in parts]
    X = np.vstack([c + part @ A for c, part, A in zip(centers, parts, stretches, strict=True)])
    if ranges.untidy:
        yes_no = 3.0 * (rng.random((len(X), 2)) < 0.4)
        X = _with_wild_rows(rng, np.hstack([np.round(X), yes_no]))
    return Case(f"{kind}, seed {seed}", rng.permutation(X), (k,))


def _three_blobs(rng: Generator, spread: float = 1) -> np.ndarray:
    return np.repeat([[0, 0], [6, 0], [3, 5]], 80, axis=0) + spread * rng.normal(size=(240, 2))


def _rings(rng: Generator) -> np.ndarray:
    radius, angle = 4 + 6 * (np.arange(600) % 2), rng.uniform(0, 2 * np.pi, 600)
    return (radius * [np.cos(angle), np.sin(angle)]).T + 0.4 * rng.normal(size=(600, 2))


def _joined(X: np.ndarray, rng: Generator) -> np.ndarray:
    return X.repeat(rng.integers(1, 9, len(X)), axis=0)


def _questionnaire(rng: Generator) -> np.ndarray:
    traits = rng.normal(size=(2500, 3)) @ rng.normal(size=(3, 20)) / 2
    return np.round(traits + rng.normal(size=(2500, 20)) + rng.uniform(2, 5, 20)).clip(1, 6)


def _copied(X: np.ndarray) -> np.ndarray:
    return standardise(np.c_[X, 32 + 1.8 * X[:, :1]])


AWKWARD: dict[str, tuple[int, Callable[[Generator], np.ndarray]]] = {
    "repeated": (1, lambda rng: _joined(rng.normal(size=(300, 3)).round(2), rng)),
    "copied column": (3, lambda rng: _copied(_three_blobs(rng))),
    "noise": (3, lambda rng: standardise(np.c_[_three_blobs(rng), rng.normal(size=(240, 25))])),
    "tight": (3, lambda rng: _three_blobs(rng, 1e-5)),
    "wild rows": (3, lambda rng: np.r_[_three_blobs(rng), 1e5 * rng.normal(size=(4, 2))]),
    "background": (3, lambda rng: np.r_[_three_blobs(rng), rng.uniform(-10, 16, (40, 2))]),
    "slit": (2, lambda rng: rng.random((1000, 2)) * 2 + np.repeat([[0, 0], [2.3, 0]], 500, 0)),
    "rings": (2, _rings),
    "questionnaire": (1, _questionnaire),
}


def awkward(seed: int) -> Case:
    """What defeats a plain mixture; the kinds take turns."""
    kind, (k, make) = list(AWKWARD.items())[seed % len(AWKWARD)]
    return Case(f"{kind}, seed {seed}", make(np.random.default_rng([2, seed])), (k,))


def classics() -> Iterator[Case]:
    def numbers(path: Path) -> np.ndarray:
        frame = pd.read_csv(path).select_dtypes("number").drop(columns="year", errors="ignore")
        return frame.dropna().to_numpy(float)

    yield Case("Old Faithful", numbers(EXAMPLES / "faithful.csv"), (2,))
    yield Case("Ruspini", numbers(ROOT / "tests" / "data" / "ruspini.csv"), (4,))
    yield Case("wine, standardised", standardise(numbers(EXAMPLES / "wine.csv")), (3,))
    yield Case("penguins, standardised", standardise(numbers(EXAMPLES / "penguins.csv")), (3,))
    yield Case("iris", numbers(EXAMPLES / "iris.csv"), (2, 3))


def labelled(folder: Path) -> Iterator[Case]:
    """The sets that `index.csv` lists by file, k and standardise. Each has a `label` column."""
    for entry in pd.read_csv(folder / "index.csv").to_dict("records"):
        X = pd.read_csv(folder / entry["file"]).drop(columns="label").to_numpy(float)
        name = Path(entry["file"]).stem
        yield Case(name, standardise(X) if entry["standardise"] else X, (entry["k"],))
