"""Score `softmeans.analyse` on real tables beside peers: `python -m benchmarks.tables folder`."""

import argparse
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.cluster import HDBSCAN, KMeans
from sklearn.metrics import adjusted_rand_score, silhouette_score
from sklearn.mixture import GaussianMixture

from algorithms.warming import warm_up
from benchmarks.stopwatch import print_table
from benchmarks.verdict_cases import standardise
from softmeans import analyse

PEER_RANGE = range(2, 13)
HELD_OUT = ("olive", "ecoli", "vehicle", "vote", "heart_cleveland")


@dataclass(frozen=True)
class Task:
    path: Path
    classes: list[str]

    @property
    def k(self) -> int:
        return len(set(self.classes))

    def score(self, labels: np.ndarray) -> float:
        """Rows in no cluster count as one more cluster."""
        return float(adjusted_rand_score(self.classes, labels))


def tasks(folder: Path) -> Iterator[Task]:
    """Each NAME.csv, with a class for each of its rows in NAME.labels."""
    for path in sorted(folder.glob("*.csv")):
        yield Task(path, path.with_suffix(".labels").read_text().splitlines())


def peer_matrix(task: Task) -> np.ndarray:
    """Standardised numbers with medians for gaps, and indicators for categories."""
    frame = pd.read_csv(task.path)
    numbers, text = frame.select_dtypes("number"), frame.select_dtypes(exclude="number")
    text = text.loc[:, text.nunique() <= len(text) // 2]  # The others are identifiers.
    scaled = standardise(numbers.fillna(numbers.median()).to_numpy(float))
    return np.hstack([scaled, *(pd.get_dummies(text[name]).to_numpy(float) for name in text)])


def _kmeans(X: np.ndarray, k: int) -> np.ndarray:
    return KMeans(k, n_init=10, random_state=0).fit_predict(X)


def _kmeans_by_silhouette(task: Task) -> np.ndarray:
    X = peer_matrix(task)
    return max((_kmeans(X, k) for k in PEER_RANGE), key=lambda labels: silhouette_score(X, labels))


def _mixture_by_bic(task: Task, ks: range) -> np.ndarray:
    X = peer_matrix(task)
    shapes = ["spherical", "diag", "tied", "full"][: 2 if X.shape[1] > 60 else 4]
    fits = (
        GaussianMixture(k, covariance_type=s, random_state=0).fit(X) for k in ks for s in shapes
    )
    return min(fits, key=lambda fit: fit.bic(X)).predict(X)


CONTESTANTS: dict[str, Callable[[Task], np.ndarray]] = {
    "Softmeans": lambda task: analyse(task.path).labels,
    "k-means, silhouette": _kmeans_by_silhouette,
    "Mixture, BIC": lambda task: _mixture_by_bic(task, PEER_RANGE),
    "HDBSCAN": lambda task: HDBSCAN(copy=True).fit_predict(peer_matrix(task)),
    "Softmeans, K given": lambda task: analyse(task.path, task.k).labels,
    "k-means, K given": lambda task: _kmeans(peer_matrix(task), task.k),
    "Mixture, K given": lambda task: _mixture_by_bic(task, range(task.k, task.k + 1)),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="NAME.csv files, each with its NAME.labels")
    warm_up()
    scores, seconds = pd.DataFrame(columns=[*CONTESTANTS]), dict.fromkeys(CONTESTANTS, 0.0)
    for task in tasks(parser.parse_args().folder):
        for name, cluster in CONTESTANTS.items():
            start = time.perf_counter()
            labels = cluster(task)
            seconds[name] += time.perf_counter() - start
            scores.loc[task.path.stem, name] = task.score(labels)

    held_out = scores.index.isin(HELD_OUT)
    summary = {
        "**All**": scores.mean(),
        "**In view**": scores[~held_out].mean(),
        "**Held out**": scores[held_out].mean(),
        "Seconds in all": pd.Series(seconds),
    }
    lines = [*scores.iterrows(), *summary.items()]
    rows = ([str(title), *(f"{value:z.2f}" for value in values)] for title, values in lines)
    print_table("Adjusted Rand index against the known classes", ["Table", *CONTESTANTS], rows)


if __name__ == "__main__":
    main()
