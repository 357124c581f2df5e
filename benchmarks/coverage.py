"""How often the bootstrap intervals hold the truth, and the likelihood-ratio test cries wolf."""

from dataclasses import dataclass

import numpy as np
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import cdist

from algorithms import (
    Marginals,
    MixedRows,
    bootstrap_interval,
    bootstrap_mixture,
    compare_mixtures,
    likelihood_ratio_test,
)
from algorithms.inference.intervals import RESAMPLES
from algorithms.inference.likelihood_ratio import drawn_from
from algorithms.mixed.model import MixedMixture

TABLES = 200


@dataclass(frozen=True)
class Case:
    model: MixedMixture
    covariance: str
    rows: int
    gaps: float = 0.0


def mixture(
    weights: list[float], apart: float, correlation: float, levels: int = 0
) -> MixedMixture:
    """Three columns of sd 1, and each two means `apart` sds from one another."""
    k = len(weights)
    covariances = np.tile(correlation + (1 - correlation) * np.eye(3), (k, 1, 1))
    shares = (0.2 + 0.4 * np.eye(k, 3))[:, :levels]
    means = apart / np.sqrt(2) * np.eye(k, 3)
    return MixedMixture(np.array(weights), means, covariances, shares, not correlation, None)


CASES = {
    "Well apart": Case(mixture([0.5, 0.3, 0.2], 5, 0.4), "VVV", 500),
    "Overlapping": Case(mixture([0.5, 0.3, 0.2], 2.5, 0), "EEI", 500),
    "Few rows": Case(mixture([0.6, 0.4], 4, 0), "VVI", 80),
    "Categories and gaps": Case(mixture([0.6, 0.4], 4, 0, levels=3), "VVI", 400, gaps=0.1),
}


def table_of(case: Case, seed: int) -> MixedRows:
    rng, levels = np.random.default_rng(seed), case.model.shares.shape[1]
    numbers = np.where(rng.random((case.rows, 3)) < case.gaps, np.nan, 0)
    codes = np.zeros((case.rows, int(levels > 0)), np.int64)
    return drawn_from(case.model, MixedRows(numbers, codes, (levels,) * codes.shape[1]), rng)


def covered(case: Case, seed: int, resamples: int = RESAMPLES) -> dict[str, float]:
    """For each kind of parameter, the share of one table's intervals that hold the truth."""
    rows, k = table_of(case, seed), len(case.model.weights)
    fit = next(fit for fit in compare_mixtures(rows, k, [case.covariance]) if fit.k == k)
    model = fit.model.keeping(linear_sum_assignment(cdist(case.model.means, fit.model.means))[1])
    drawn, shares = bootstrap_mixture(rows, model, case.covariance, resamples, seed), {}
    for name, truth in vars(Marginals.of(case.model)).items():
        if truth.size:
            low, high = bootstrap_interval(getattr(Marginals.of(model), name), getattr(drawn, name))
            shares[name] = float(np.mean((low <= truth) & (truth <= high)))
    return shares


def is_rejected(case: Case, seed: int) -> bool:
    rows, k = table_of(case, seed), len(case.model.weights)
    fit = next(fit for fit in compare_mixtures(rows, k, [case.covariance]) if fit.k == k)
    return likelihood_ratio_test(rows, fit, seed=seed).p_value <= 0.05


def main() -> None:
    names = "weights", "means", "sds", "shares"
    print(f"| {TABLES} tables each | Weights | Means | SDs | Shares | True K rejected at 5% |")
    print("| --- " * 6 + "|")
    for title, case in CASES.items():
        hits = [covered(case, 1000 + seed) for seed in range(TABLES)]
        cells = [f"{np.mean([h[n] for h in hits]):.1%}" if n in hits[0] else "" for n in names]
        rejected = np.mean([is_rejected(case, 1000 + seed) for seed in range(TABLES)])
        label = f"{title}: {case.rows} rows, {case.covariance}"
        print(f"| {label} | {' | '.join(cells)} | {rejected:.1%} |", flush=True)


if __name__ == "__main__":
    main()
