import json
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose
from pytest import approx
from scipy.optimize import minimize
from scipy.stats import multivariate_normal

from algorithms import COVARIANCE_MODELS, MODEL_CODES, MixedRows, adjusted_rand, fit_mixture
from algorithms.inference.scores import scored
from algorithms.mixed.em import MixedEM
from tests.algorithms.cases import blobs, real

MCLUST = json.loads((Path(__file__).parents[2] / "data/mclust_models.json").read_text())
each_model = pytest.mark.parametrize("code", MODEL_CODES)


def start_of(name):
    X = real(name)
    return X, (X[:, 1] > 68).astype(int) if name == "faithful" else np.arange(150) // 50


@each_model
@pytest.mark.parametrize("name", MCLUST)
def test_a_fixed_start_ends_where_mclust_does(name, code):
    (X, labels), expected = start_of(name), MCLUST[name][code]
    fit = fit_mixture(X, labels.max() + 1, code, init=labels)
    em = MixedEM(MixedRows.of(X), COVARIANCE_MODELS[code])
    listed = scored(em, em.run(em.from_labels(labels, labels.max() + 1), 1000, 1e-11))
    assert fit.n_parameters == listed.n_parameters == expected["parameters"]
    assert listed.log_likelihood == approx(fit.log_likelihood, abs=1e-4)
    if code == "VVE":  # mclust stops short of the maximum, as the next test shows.
        assert fit.log_likelihood > expected["log_likelihood"]
    else:
        assert fit.log_likelihood == approx(expected["log_likelihood"], abs=1e-4)
        assert (listed.bic, listed.icl) == approx((expected["bic"], expected["icl"]), abs=5e-3)


def test_a_general_optimiser_agrees_on_vve():
    X, labels = start_of("faithful")

    def loss(p):
        axes = np.array([[np.cos(p[0]), -np.sin(p[0])], [np.sin(p[0]), np.cos(p[0])]])
        parts = (
            multivariate_normal(q[:2], axes * np.exp(q[2:]) @ axes.T) for q in p[2:].reshape(2, 4)
        )
        return -np.log(np.array([p[1], 1 - p[1]]) @ [part.pdf(X) for part in parts]).sum()

    start = [0, 0.35, 2, 54, -2.5, 3.5, 4.3, 80, -2, 3.5]
    best = minimize(
        loss,
        start,
        method="Powell",
        bounds=[(-1, 1), (0.2, 0.8)] + [(s - 2, s + 2) for s in start[2:]],
        tol=1e-12,
    )
    assert fit_mixture(X, 2, "VVE", init=labels).log_likelihood == approx(-best.fun, abs=1e-3)


@each_model
def test_the_covariances_obey_the_three_letters_and_no_more(code):
    X, labels = start_of("iris")
    covariances = fit_mixture(X, 3, code, init=labels).covariances
    volumes = np.linalg.det(covariances) ** (1 / 4)
    unit = covariances / volumes[:, None, None]
    shapes = np.linalg.eigvalsh(unit)
    commute = np.allclose(unit[0] @ unit[1:], unit[1:] @ unit[0])
    found = (
        "E" if np.allclose(volumes, volumes[0]) else "V",
        "I" if np.allclose(shapes, 1) else "E" if np.allclose(shapes, shapes[0]) else "V",
        "I" if not np.triu(unit, 1).any() else "E" if commute else "V",
    )
    assert "".join(found) == code


@each_model
@pytest.mark.parametrize("seed", range(3))
def test_the_likelihood_never_falls_with_or_without_gaps(code, seed):
    X = blobs(200, 4, 3, seed, apart=1) * [1, 30, 0.1, 1]
    gappy = np.where(np.random.default_rng(seed).random(X.shape) < 0.1, np.nan, X)
    em = MixedEM(MixedRows(gappy, np.empty((200, 0), np.int64)), COVARIANCE_MODELS[code])
    runs = (
        fit_mixture(X, 3, code, X[:3], max_iter=40),
        em.run(em.from_labels(np.arange(200) % 3, 3), 40, 0),
    )
    for run in runs:
        assert np.diff([step.log_likelihood for step in run.steps]).min() > -1e-7


@pytest.mark.parametrize("code", [code for code in MODEL_CODES if code[1] == "V"])
def test_a_component_on_one_value_of_a_column_is_flagged(code):
    X = np.random.default_rng(0).normal(size=(200, 3))
    X[:60, 0] = 8
    assert fit_mixture(X, 2, code, init=np.arange(200) < 60).collapsed.tolist() == [False, True]


@each_model
@pytest.mark.filterwarnings("error")
def test_constant_and_repeated_columns_do_no_harm(code):
    X, truth = blobs(120, 2, 1), np.arange(120) % 2
    X = X + 12 * truth[:, None]
    fit = fit_mixture(np.column_stack([X, X[:, 0], np.ones(120)]), 2, code)
    assert adjusted_rand(fit.labels, truth) == 1
    assert np.isfinite(fit.bic)


@pytest.mark.parametrize(("name", "code"), [("shared", "EII"), ("diag", "VVI"), ("full", "VVV")])
def test_the_five_keep_their_names(name, code):
    assert_allclose(
        fit_mixture(real("iris"), 3, name).means, fit_mixture(real("iris"), 3, code).means
    )
