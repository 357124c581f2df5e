import numpy as np
import pytest
from numpy.testing import assert_allclose
from pytest import approx
from sklearn.cluster import KMeans

from algorithms import (
    fit_kmeans,
    gap_statistic,
)
from algorithms.criteria.gap import tibshirani_rule
from algorithms.engine.rows import WeightedRows
from algorithms.kmeans.lloyd import least_inertia
from tests.algorithms.cases import (
    R,
    real,
    three_blobs,
    unit_square,
)


def test_three_blobs_peak_at_three():
    result = gap_statistic(three_blobs(), 10, reference="box")
    assert result.k == result.gap.argmax() + 1 == 3
    assert_allclose(result.gap, result.reference_log_inertia - result.log_inertia)


def test_the_peak_of_three_blobs_is_near_1_6():
    # One sample's peak moves by about 0.1 with the extreme rows that set its box.
    peaks = [gap_statistic(three_blobs(seed), 3, reference="box").gap[2] for seed in range(20)]
    assert np.mean(peaks) == approx(1.6, abs=0.1)


def test_the_curve_agrees_with_one_built_on_scikit_learn():
    X = three_blobs()
    references = np.random.default_rng(1).random((20, *X.shape)) * np.ptp(X, axis=0)
    logs = np.log(
        [KMeans(3, n_init=3, random_state=0).fit(rows).inertia_ for rows in (X, *references)]
    )
    assert gap_statistic(X, 3, reference="box").gap[2] == approx(
        logs[1:].mean() - logs[0], abs=0.03
    )


def test_noise_has_no_gap_and_mostly_one_cluster():
    results = [
        gap_statistic(unit_square(seed), 10, reference="box", seed=seed) for seed in range(20)
    ]
    assert np.abs(np.mean([result.gap for result in results], axis=0)).max() < 0.03
    assert sum(result.k == 1 for result in results) >= 13


@pytest.mark.parametrize("reference", ["box", "pca"])
@pytest.mark.parametrize("name", R)
def test_the_curve_agrees_with_r(name, reference):
    result = gap_statistic(real(name), 4, n_refs=200, n_init=10, reference=reference)
    assert_allclose(result.gap, R[name]["gap"][reference]["gap"], atol=0.02)
    assert_allclose(result.se, R[name]["gap"][reference]["SE_sim"], rtol=0.25)


@pytest.mark.parametrize(("gap", "k"), [([1, 1.05, 2], 1), ([1, 2, 1.5], 2), ([1, 2, 3], 3)])
def test_the_rule_takes_the_first_k_within_one_error_of_the_next(gap, k):
    assert tibshirani_rule(np.array(gap), np.array([0, 0.1, 0.1])) == k


def test_the_gaps_kernel_agrees_with_plain_runs_from_the_same_starts():
    X = unit_square()
    starts = X[:15].reshape(3, 5, 2)
    plain = min(fit_kmeans(X, 4, init=start[:4]).inertia for start in starts)
    assert least_inertia(WeightedRows(X).begin(starts[0, :4]), starts, 300, 0.0) == approx(plain)
