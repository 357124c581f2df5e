import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from pytest import approx

from algorithms import (
    fit_kmeans,
    inertia,
    initial_centers,
    nearest_center,
    pairwise_inertia,
    replay_labels,
)
from algorithms.engine.rows import WeightedRows
from algorithms.kmeans.descent import descend
from algorithms.kmeans.relocation import transfer
from algorithms.kmeans.search import coreset
from algorithms.kmeans.seeding import SEEDINGS
from tests.algorithms import naive
from tests.algorithms.cases import (
    R,
    blobs,
    column,
    real,
    unit_square,
)


@pytest.mark.parametrize("name", R)
def test_the_default_search_meets_r_with_200_starts(name):
    X = real(name)
    found = np.array([fit_kmeans(X, k).inertia for k in range(1, 9)]) / R[name]["inertia"]
    assert found[0] == approx(1)
    assert (found[:4] < 1 + 1e-8).all()
    assert (found < 1.005).all()


def test_relocation_finds_every_one_of_many_touching_clusters():
    rng = np.random.default_rng(0)
    centers = 3.6 * np.indices((6, 7)).reshape(2, -1).T + rng.normal(0, 0.2, (42, 2))
    X = np.repeat(centers, rng.integers(30, 90, 42), axis=0)
    X += rng.normal(size=X.shape)
    near_best = 1.005 * fit_kmeans(X, 42, init=centers).inertia
    assert sum(fit_kmeans(X, 42, seed=seed).inertia < near_best for seed in range(50)) >= 49
    assert (
        sum(fit_kmeans(X, 42, n_init=1, seed=seed).inertia < near_best for seed in range(50)) < 25
    )


def test_relocation_rescues_given_centres_only_when_asked():
    X, start = column(0, 1, 10, 11, 20, 21), column(0, 1, 15)
    assert fit_kmeans(X, 3, init=start).inertia == 101
    assert fit_kmeans(X, 3, init=start, relocate=True).inertia == 1.5


def test_a_transfer_escapes_the_tie_that_holds_lloyd():
    rows = WeightedRows(column(0, 1, 2, 3))
    stuck = descend(rows, column(0, 1.1), 10)
    assert (stuck.inertia, transfer(rows, stuck, 10).inertia) == (2, 1)


def test_the_sample_of_a_large_table_keeps_a_small_far_cluster():
    X = blobs(150_000, 2, 3, apart=6)
    X[777:782] += 2000
    for seed in range(3):
        assert_array_equal(np.flatnonzero(fit_kmeans(X, 4, seed=seed).labels == 3), range(777, 782))


def test_a_coreset_estimates_the_inertia_of_the_whole_table():
    X = blobs(50_000, 3, 4)
    end = descend(coreset(X, X[:4], 5000, np.random.default_rng(0)), X[4:8], 100)
    assert end.inertia == approx(inertia(X, end.centers, nearest_center(X, end.centers)), rel=0.05)


def test_a_weight_counts_as_that_many_rows():
    X, weights = blobs(50, 2, 3), np.arange(50) % 4 + 1
    weighted = descend(WeightedRows(X, weights.astype(float)), X[:3], 100)
    repeated = fit_kmeans(X.repeat(weights, axis=0), 3, init=X[:3])
    assert_allclose(weighted.centers, repeated.centers)
    assert weighted.inertia == approx(repeated.inertia)


@pytest.mark.parametrize("n_init", [None, 5])
def test_a_search_numbers_its_clusters_by_size(n_init):
    X = blobs(900, 2, 5)
    fit = fit_kmeans(X, 6, n_init=n_init)
    assert (np.diff(np.bincount(fit.labels)) <= 0).all()
    assert_array_equal(replay_labels(X, fit.steps)[-1], fit.labels)
    assert fit.inertia == approx(inertia(X, fit.centers, fit.labels))


@pytest.mark.parametrize("init", SEEDINGS)
def test_one_start_is_a_plain_run_from_that_seeding(init):
    X = unit_square()
    plain = fit_kmeans(X, 6, init=initial_centers(X, 6, init, seed=3))
    assert_array_equal(fit_kmeans(X, 6, init, n_init=1, seed=3).labels, plain.labels)


@pytest.mark.parametrize("init", SEEDINGS)
def test_seeds_are_different_rows(init):
    X = column(*[0] * 40, 1, 2, 3)
    for seed in range(10):
        assert sorted(initial_centers(X, 4, init, seed).ravel()) == [0, 1, 2, 3]


def test_the_farthest_seeding_takes_the_farthest_row():
    X = unit_square()
    seeds = initial_centers(X, 3, "farthest")
    assert_array_equal(seeds[2], X[naive.squared_distances(X, seeds[:2]).min(axis=1).argmax()])


@pytest.mark.parametrize("seed", range(5))
def test_plus_plus_matches_the_naive_twin(seed):
    X = blobs(203, 3, 4, seed)
    draws = np.random.default_rng(seed).random((8, 4))
    draws[0] = draws[0, 0]
    assert_array_equal(initial_centers(X, 8, seed=seed), naive.plus_plus(X, draws))


def test_a_large_offset_costs_no_accuracy():
    fit = fit_kmeans(1.7e9 + column(0, 0.1, 0.2, 3, 3.1, 3.2), 2)
    assert_array_equal(fit.labels, [0, 0, 0, 1, 1, 1])
    assert fit.inertia == approx(0.04, rel=1e-5)


def test_inertia_is_pairwise_distance_and_ignores_rotation():
    X = blobs(700, 2, 3)
    fit = fit_kmeans(X, 3)
    assert pairwise_inertia(X, fit.labels) == approx(fit.inertia)
    assert_array_equal(fit_kmeans(X @ [[0.6, 0.8], [-0.8, 0.6]], 3).labels, fit.labels)
