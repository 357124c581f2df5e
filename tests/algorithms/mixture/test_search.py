import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from pytest import approx

from algorithms import (
    COVARIANCES,
    fit_kmeans,
    fit_mixture,
    log_density,
    responsibilities,
    variance_floor,
)
from tests.algorithms.cases import (
    R,
    blobs,
    real,
    same_partition,
    three_blobs,
)

each_shape = pytest.mark.parametrize("covariance", COVARIANCES)


def blob_and_spike():
    return np.vstack([np.random.default_rng(0).normal(size=(200, 2)), np.full((3, 2), 12.0)])


@each_shape
@pytest.mark.parametrize("name", R)
def test_searches_meet_mclust(name, covariance):
    expected = R[name]["mixtures"][covariance]
    fits = [fit_mixture(real(name), k, covariance) for k in range(1, 6)]
    assert [fit.n_parameters for fit in fits] == expected["n_params"]
    assert fits[0].log_likelihood == approx(expected["loglik"][0], abs=1e-5)
    assert fits[0].bic == approx(expected["bic_of_one"], abs=1e-4)
    assert fits[1].log_likelihood > expected["loglik"][1] - 1e-3


@pytest.mark.parametrize("seed", range(10))
def test_the_default_finds_two_parallel_clouds(seed):
    truth = np.arange(600) % 2
    X = np.random.default_rng(seed).normal(size=(600, 2)) * [10, 0.3] + np.outer(truth, [0, 3])
    turned = X @ [[0.8, 0.6], [-0.6, 0.8]]
    assert not same_partition(fit_kmeans(X, 2).labels, truth)
    assert same_partition(fit_mixture(X, 2, seed=seed).labels, truth)
    assert same_partition(fit_mixture(turned, 2, seed=seed).labels, truth)


def test_the_units_of_a_column_do_not_matter():
    X = real("iris")
    assert_array_equal(fit_mixture(X * [1000, 1, 1, 1], 3).labels, fit_mixture(X, 3).labels)


def test_the_floor_scales_with_each_column():
    X = three_blobs()
    assert_allclose(variance_floor(X * [1e-9, 1e3]), variance_floor(X) * [1e-18, 1e6])


@pytest.mark.parametrize("covariance", ["spherical", "diag", "full"])
def test_a_spike_on_repeated_rows_rests_on_the_floor_and_is_flagged(covariance):
    X = np.vstack([blob_and_spike(), np.full((20, 2), 12.0)])
    fit = fit_mixture(X, 2, covariance, init=(X[:, 0] == 12).astype(int))
    assert_array_equal(fit.collapsed, [False, True])
    assert np.linalg.det(fit.covariances[1]) / variance_floor(X).prod() == approx(1, rel=1e-3)


def test_no_spike_goes_unflagged_in_a_sweep():
    X = blob_and_spike()
    for k in range(1, 9):
        fit = fit_mixture(X, k)
        assert np.isfinite(fit.bic)
        assert (np.linalg.eigvalsh(fit.covariances[~fit.collapsed]) > 1e-5).all()


def test_a_sound_fit_beats_a_likelier_collapsed_one():
    X = np.vstack([three_blobs(), np.full((4, 2), [6.0, 5.0])])
    spiked = fit_mixture(X, 4, init=np.append(np.arange(500) % 3, [3] * 4))
    searched = fit_mixture(X, 4, n_init=24)
    assert spiked.collapsed.any()
    assert not searched.collapsed.any()
    assert searched.log_likelihood < spiked.log_likelihood


def test_twelve_wines_in_thirteen_columns_do_not_win():
    X = real("wine")
    labels = fit_kmeans(X, 3).labels
    labels[:12] = 3
    assert fit_mixture(X, 4, init=labels).collapsed[3]
    assert fit_mixture(X, 4).bic > fit_mixture(X, 2).bic


@each_shape
def test_a_redundant_column_is_not_a_collapse(covariance):
    X = three_blobs()
    fit = fit_mixture(np.c_[X, X[:, 0], np.full(500, 0.1)], 3, covariance)
    assert not fit.collapsed.any()
    assert same_partition(fit.labels, np.arange(500) % 3)


def test_a_search_is_numbered_by_size_throughout():
    X = blobs(700, 2, 4)
    fit = fit_mixture(X, 4)
    assert (np.diff(np.bincount(fit.labels)) <= 0).all()
    assert_allclose(fit.responsibilities, responsibilities(X, fit.steps[-1]), atol=1e-12)
    assert_array_equal(fit.labels, fit.responsibilities.argmax(axis=1))


def test_a_large_table_is_finished_on_all_rows_and_keeps_a_small_far_cluster():
    X = blobs(120_000, 2, 2, apart=9)
    X[500:512] += 900
    fit = fit_mixture(X, 3)
    assert_array_equal(np.flatnonzero(fit.labels == 2), range(500, 512))
    assert fit.log_likelihood == approx(log_density(X, fit).sum())
