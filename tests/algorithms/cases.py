"""Tables for the tests, and R's answers on the real ones."""

import json
from pathlib import Path

import numpy as np
import pandas as pd

ROOT = Path(__file__).parents[2]
R = json.loads((ROOT / "tests/data/r_reference.json").read_text())


def real(name):
    frame = pd.read_csv(ROOT / f"softmeans/tables/examples/{name}.csv")
    X = frame.select_dtypes("number").to_numpy(float)
    return standardized(X) if name == "wine" else X


def standardized(X):
    return (X - X.mean(axis=0)) / X.std(axis=0)


def column(*values):
    return np.array(values, dtype=float)[:, None]


def blobs(n, d, k, seed=0, apart=3.0):
    rng = np.random.default_rng(seed)
    return rng.normal(0, apart, (k, d))[rng.integers(k, size=n)] + rng.normal(size=(n, d))


def three_blobs(seed=0):
    centers = np.array([[0, 0], [4, 0], [2, 3.5]])
    return centers[np.arange(500) % 3] + np.random.default_rng(seed).normal(0, 0.5, (500, 2))


def unit_square(seed=0):
    return np.random.default_rng(seed).random((500, 2))


def same_partition(a, b):
    return len(set(zip(a, b, strict=True))) == len(set(a)) == len(set(b))
