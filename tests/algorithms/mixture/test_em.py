import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from pytest import approx
from sklearn.mixture import GaussianMixture

from algorithms import (
    COVARIANCES,
    Gaussians,
    fit_mixture,
    log_density,
    responsibilities,
)
from algorithms.mixture import convergence
from tests.algorithms import naive
from tests.algorithms.cases import (
    R,
    blobs,
    column,
    real,
    three_blobs,
    unit_square,
)

each_shape = pytest.mark.parametrize("covariance", COVARIANCES)


@each_shape
@pytest.mark.parametrize(
    ("n", "d", "k"), [(40, 1, 2), (257, 2, 3), (300, 5, 4), (515, 12, 2), (9001, 7, 5)]
)
def test_an_iteration_matches_the_naive_twin(covariance, n, d, k):
    X = blobs(n, d, k, apart=1)
    before, after = fit_mixture(X, k, covariance, init=X[:k], max_iter=2, tol=0).steps[1:]
    shares, density = naive.e_step(X, before)
    assert_allclose(responsibilities(X, before), shares, rtol=1e-9, atol=1e-200)
    assert_allclose(log_density(X, before), density, rtol=1e-11)
    assert before.log_likelihood == approx(density.sum(), rel=1e-12)
    found = after.weights, after.means, after.covariances
    for ours, twin in zip(found, naive.m_step(X, shares, covariance), strict=True):
        assert_allclose(ours, twin, atol=1e-10)


@each_shape
@pytest.mark.parametrize("rule", ["mod", "sorted"])
@pytest.mark.parametrize(("name", "k"), [("faithful", 2), ("iris", 3)])
def test_a_fixed_start_ends_where_mclust_does(name, k, rule, covariance):
    X, expected = real(name), R[name]["fixed_start"][rule][covariance]
    ranks = X[:, 0].argsort(kind="stable").argsort()
    labels = np.arange(len(X)) % k if rule == "mod" else k * ranks // len(X)
    fit = fit_mixture(X, k, covariance, init=labels)
    assert fit.converged
    assert fit.steps[0].log_likelihood == approx(expected["loglik_first_step"], abs=1e-6)
    assert fit.log_likelihood == approx(expected["loglik"], abs=1e-4)
    assert_allclose(fit.weights, expected["weights"], atol=1e-3)
    assert_allclose(fit.means, expected["means"], atol=2e-3)


def test_the_default_tolerance_does_not_stop_on_the_plateau():
    X, labels = real("faithful"), np.arange(272) % 2
    assert fit_mixture(X, 2, "tied", labels, tol=1e-3).log_likelihood == approx(-1289.7, abs=0.02)
    assert fit_mixture(X, 2, "tied", labels).log_likelihood == approx(-1140.19, abs=0.01)


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize("covariance", ["spherical", "diag", "tied", "full"])
def test_the_same_start_agrees_with_scikit_learn(covariance):
    X = blobs(1000, 3, 3)
    fit = fit_mixture(X, 3, covariance, init=X[:3], max_iter=10, tol=0)
    precision = np.linalg.inv(fit.steps[0].covariances)
    layouts = {
        "spherical": precision[:, 0, 0],
        "diag": precision.diagonal(axis1=1, axis2=2),
        "tied": precision[0],
        "full": precision,
    }
    start = {
        "weights_init": [1 / 3] * 3,
        "means_init": X[:3],
        "precisions_init": layouts[covariance],
    }
    peer = GaussianMixture(3, covariance_type=covariance, max_iter=10, tol=0, reg_covar=0, **start)
    assert_allclose(fit.means, peer.fit(X).means_, atol=1e-9)
    assert_allclose(fit.responsibilities, peer.predict_proba(X), atol=1e-9)
    assert fit.bic == approx(peer.bic(X))


@each_shape
@pytest.mark.parametrize("seed", range(6))
def test_the_likelihood_never_falls_even_on_the_floor(covariance, seed):
    X = blobs(60, 1 + seed % 3, 2, seed).round()
    fit = fit_mixture(X, 5, covariance, "random", n_init=1, seed=seed)
    assert (np.diff([step.log_likelihood for step in fit.steps]) > -1e-6).all()
    assert_allclose(fit.responsibilities.sum(axis=1), 1)
    assert fit.weights.sum() == approx(1)


def test_steps_run_from_the_given_means_to_the_result():
    X = three_blobs()
    fit = fit_mixture(X, 3, init=X[:3])
    assert_array_equal(fit.steps[0].means, X[:3])
    assert_array_equal(fit.steps[0].weights, 1 / 3)
    assert_array_equal(fit.steps[-1].covariances, fit.covariances)
    assert fit.steps[-1].log_likelihood == fit.log_likelihood


def test_steps_stop_piling_up_but_still_end_at_the_result(monkeypatch):
    X = unit_square()
    whole = fit_mixture(X, 3, init=X[:3], max_iter=30)
    monkeypatch.setattr(convergence, "STEP_BYTES", 10 * whole.covariances.nbytes)
    bounded = fit_mixture(X, 3, init=X[:3], max_iter=30)
    assert (len(whole.steps), len(bounded.steps)) == (31, 10)
    assert bounded.steps[-1].log_likelihood == whole.log_likelihood


@pytest.mark.parametrize(
    ("epsilon", "expected"), [(1, -2.337877), (0.01, 0.890949), (1e-6, 10.091340)]
)
def test_the_likelihood_has_no_maximum(epsilon, expected):
    model = Gaussians(np.full(2, 0.5), column(0, 0), np.array([[[epsilon**2]], [[1]]]))
    assert log_density(column(0, 1), model).sum() == approx(expected, abs=1e-6)


@each_shape
def test_a_component_that_loses_every_row_is_flagged_and_harmless(covariance):
    X = three_blobs()
    fit = fit_mixture(X, 2, covariance, init=[[2, 1], [1e6, 1e6]])
    assert_array_equal(fit.collapsed, [False, True])
    assert fit.log_likelihood == approx(fit_mixture(X, 1, covariance).log_likelihood)


def test_a_singular_covariance_is_refused():
    with pytest.raises(ValueError, match="positive definite"):
        log_density([[0, 0]], Gaussians(np.ones(1), np.zeros((1, 2)), np.ones((1, 2, 2))))
