import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from algorithms import (
    Gaussians,
    nearest_center,
    soft_assign,
    uncertainty,
)
from tests.algorithms import naive
from tests.algorithms.cases import (
    blobs,
    column,
    unit_square,
)


@pytest.mark.parametrize("variance", [np.inf, 1e300, 1, 1e-20, 1e-300, 5e-324, 0])
def test_a_tie_never_hardens(variance):
    assert_allclose(soft_assign([[0]], column(-1, 1), variance, [1 / 3, 2 / 3]), [[1 / 3, 2 / 3]])


def test_cold_is_lloyd_and_hot_is_the_weights():
    X, weights = unit_square(), [0.2, 0.3, 0.5]
    assert_array_equal(soft_assign(X, X[:3], 0, weights), np.eye(3)[nearest_center(X, X[:3])])
    assert_allclose(soft_assign(X, X[:3], 1e300, weights), np.tile(weights, (500, 1)))


def test_a_mean_with_no_weight_gets_nothing_however_near():
    assert_array_equal(soft_assign([[0]], column(0, 5), 0, [0, 1]), [[0, 1]])


def test_two_means_give_a_logistic_curve():
    x = np.linspace(-5, 5, 21)
    logistic = 1 / (1 + np.exp(-(3 - -1) / 2.5 * (x - 1)))
    assert_allclose(soft_assign(x, column(3, -1), 2.5)[:, 0], logistic)


def test_it_is_the_e_step_of_a_round_mixture():
    X = blobs(99, 3, 3)
    model = Gaussians(np.array([0.1, 0.9]), X[:2], np.tile(1.7 * np.eye(3), (2, 1, 1)))
    assert_allclose(soft_assign(X, X[:2], 1.7, model.weights), naive.e_step(X, model)[0])


def test_uncertainty_runs_from_zero_to_one():
    shares = [[1, 0, 0, 0], [0.5, 0.5, 0, 0], [0.25] * 4]
    assert_allclose(uncertainty(shares), [0, 0.5, 1])
    assert_array_equal(uncertainty([[1.0]]), [0])
