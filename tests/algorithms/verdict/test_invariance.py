"""What must not move the answer, be it the verdict or the recommended segments."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from algorithms import adjusted_rand, choose_k, fit_kmeans, fit_mixture, recommend
from benchmarks.verdict_cases import classics, standardise

TABLES = {case.name: case.X for case in classics()}
SEEDS = range(3)


def answer(X, rows=slice(None)):
    found = recommend(X)
    return found.verdict.explanation, found.labels[rows].tolist()


def small_table(seed):
    rng = np.random.default_rng(seed)
    return (rng.normal(size=(45, 3)) + rng.normal(size=(3, 3)).repeat(15, axis=0) * 2).round(1)


@pytest.mark.parametrize("seed", SEEDS)
def test_one_rounded_gaussian_repeated_by_a_join_has_no_clusters(seed):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(300, 2)).round(1)
    assert recommend(X.repeat(5, axis=0)).verdict.k == 1
    finer = rng.normal(size=(300, 3)).round(2)
    assert recommend(finer.repeat(rng.integers(1, 9, 300), axis=0)).verdict.k == 1


@pytest.mark.parametrize("name", TABLES)
def test_a_table_five_times_over(name):
    X = TABLES[name]
    assert answer(np.tile(X, (5, 1)), slice(len(X))) == answer(X)


@pytest.mark.parametrize("seed", range(8))
def test_the_order_of_the_columns(seed):
    X = small_table(seed)
    assert answer(X[:, [1, 0, 2]]) == answer(X[:, ::-1]) == answer(X)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_seed(seed):
    rng = np.random.default_rng(seed)
    customers = standardise(np.exp(rng.normal(size=(200, 1)) + rng.normal(size=(200, 4))))
    assert len({choose_k(customers, 4, seed).explanation for seed in SEEDS}) == 1


@pytest.mark.parametrize("name", TABLES)
def test_a_column_copied_in_other_units(name):
    X = standardise(TABLES[name])
    for column in 0, -1:
        assert answer(standardise(np.c_[X, 32 + 1.8 * X[:, column]])) == answer(X)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("name", [name for name in TABLES if "enguin" in name or "ine" in name])
def test_ten_columns_of_noise(name, seed):
    X = TABLES[name]
    found = recommend(np.c_[X, np.random.default_rng(seed).normal(size=(len(X), 10))])
    assert found.k == found.verdict.k == 3
    assert adjusted_rand(found.labels + 1, recommend(X).labels + 1) > 0.9


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("columns", [1, 2, 5])
def test_very_tight_groups(columns, seed):
    truth = np.arange(300) % 3
    X = truth[:, None] + np.random.default_rng(seed).normal(size=(300, columns)) * 1e-5
    found = recommend(X)
    assert (found.verdict.k, found.verdict.structure) == (3, "separate")
    assert_array_equal(found.labels, truth)


def test_values_too_small_to_square():
    X = small_table(0)
    assert answer(X * 1e-170) == answer(X)
    tiny, usual = fit_kmeans(X * 1e-170, 3), fit_kmeans(X, 3)
    assert_array_equal(tiny.labels, usual.labels)
    assert_allclose(tiny.centers * 1e170, usual.centers)
    with pytest.raises(ValueError, match="too small"):
        fit_mixture(X * 1e-170, 3)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("noise_columns", [1, 4])
def test_a_column_of_two_values_beside_noise_is_named_as_the_only_split(noise_columns, seed):
    rng = np.random.default_rng(seed)
    flag = rng.random(400) < 0.4
    found = recommend(np.c_[rng.normal(size=(400, noise_columns)), 1000 * flag])
    assert found.verdict.only_split == noise_columns
    assert f"only split is column {noise_columns + 1}" in found.verdict.explanation
    assert_array_equal(found.labels, flag)
