"""The table of fits against R's Mclust, which needs Debian's r-cran-mclust.

python -m benchmarks.mclust [table.csv ...]
"""

import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd

from algorithms import MODEL_CODES, compare_mixtures, warm_up

PATIENCE = 120  # seconds for one model, after which Mclust's time is only a lower bound
SCRIPT = """
suppressMessages(library(mclust)); given <- commandArgs(TRUE); X <- read.csv(given[1])
seconds <- system.time(bic <- mclustBIC(X, modelNames = given[2], verbose = FALSE))[3]
cat(seconds, format(-max(bic, na.rm = TRUE), digits = 12), which.max(bic))
"""


def mclust(path: Path, code: str) -> tuple[float, float, str]:
    """Its seconds, and its best BIC and K. One model at a time, since some never seem to end."""
    command = ["Rscript", "-e", SCRIPT, str(path), code]
    try:
        done = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE, check=True)
    except subprocess.TimeoutExpired:
        return PATIENCE, np.inf, f"{code} unfinished"
    seconds, bic, *k = done.stdout.split()
    return float(seconds), float(bic), f"{code} at {''.join(k)}"


def race(name: str, X: pd.DataFrame) -> str:
    began = time.perf_counter()
    best = compare_mixtures(X)[0]
    ours = time.perf_counter() - began
    found = f"{best.bic:,.1f}, {best.covariance} at {best.k}"
    line = f"| {name}, {len(X)} × {X.shape[1]} | {ours:.2f} s | {found} |"
    if not shutil.which("Rscript"):
        return f"{line} no R | | |"
    with tempfile.TemporaryDirectory() as folder:
        X.to_csv(path := Path(folder) / "table.csv", index=False)
        results = [mclust(path, code) for code in MODEL_CODES]
    theirs, (_, bic, which) = sum(one[0] for one in results), min(results, key=lambda one: one[1])
    unfinished = "".join(f"; {which}" for _, bic, which in results if np.isinf(bic))
    return f"{line} {theirs:,.1f} s{unfinished} | {bic:,.1f}, {which} | {theirs / ours:,.0f} |"


def main() -> None:
    warm_up()
    rng = np.random.default_rng()
    noise = rng.normal(size=(500, 6))
    clouds = noise @ rng.normal(size=(6, 6)) + rng.normal(0, 4, (4, 6))[rng.integers(4, size=500)]
    tables = {"Noise": pd.DataFrame(noise), "Four clouds": pd.DataFrame(clouds)}
    tables |= {Path(path).stem: pd.read_csv(path) for path in sys.argv[1:]}
    print(
        "| Table | Ours | Best BIC | Mclust | Its best BIC | Times faster |\n" + "| --- " * 6 + "|"
    )
    for name, X in tables.items():
        print(race(name, X), flush=True)


if __name__ == "__main__":
    main()
