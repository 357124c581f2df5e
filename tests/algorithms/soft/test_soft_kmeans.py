import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from pytest import approx

from algorithms import (
    anneal,
    critical_variance,
    fit_kmeans,
    fit_soft_kmeans,
    soft_assign,
)
from tests.algorithms.cases import (
    blobs,
    real,
    standardized,
    unit_square,
)


@pytest.mark.parametrize(("ratio", "apart"), [(1.1, 0), (0.9, 1.17650), (0.5, 2.49941)])
@pytest.mark.parametrize("init", ["k-means++", np.zeros((2, 2))])
def test_old_faithful_splits_at_the_critical_variance(ratio, apart, init):
    X = standardized(real("faithful"))
    assert critical_variance(X) == approx(1.900811, abs=1e-6)
    fit = fit_soft_kmeans(X, 2, ratio * critical_variance(X), init)
    assert fit.converged
    assert np.linalg.norm(fit.means[0] - fit.means[1]) == approx(apart, abs=1e-5)


def test_each_step_is_a_weighted_mean_and_lowers_the_free_energy():
    X = blobs(301, 3, 4)
    steps = fit_soft_kmeans(X, 4, 2.0, init=X[:4]).steps
    shares = soft_assign(X, X[:4], 2.0)
    assert_allclose(steps[1].means, shares.T @ X / shares.sum(axis=0)[:, None])
    assert (np.diff([step.free_energy for step in steps]) < 1e-9).all()


@pytest.mark.parametrize("variance", [0, 5e-324, 1e-20])
def test_the_cold_limit_is_lloyd(variance):
    X = unit_square()
    soft, hard = fit_soft_kmeans(X, 5, variance, init=X[:5]), fit_kmeans(X, 5, init=X[:5])
    assert_array_equal(soft.labels, hard.labels)
    assert soft.steps[-1].free_energy == approx(hard.inertia)


@pytest.mark.parametrize("variance", [1e300, np.inf])
def test_the_hot_limit_is_the_overall_mean(variance):
    X = unit_square()
    assert_allclose(fit_soft_kmeans(X, 3, variance).means, np.tile(X.mean(axis=0), (3, 1)))


def test_annealing_runs_from_one_point_to_the_k_means_solution():
    X = blobs(800, 2, 6, apart=6)
    variances = critical_variance(X) * np.append(np.geomspace(2, 1e-3, 40), 0)
    path = anneal(X, 6, variances)
    assert_array_equal(np.ptp(path, axis=1).max(axis=1) > 0.01, variances < critical_variance(X))
    assert_array_equal(path[-1], fit_kmeans(X, 6).centers)
    for means, variance in zip(path, variances, strict=True):
        shares = soft_assign(X, means, variance)
        assert_allclose(means, shares.T @ X / shares.sum(axis=0)[:, None], atol=0.02)
