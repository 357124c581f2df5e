import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.stats import multivariate_normal

from algorithms import COVARIANCE_MODELS, COVARIANCES, MixedRows, adjusted_rand, fit_mixture
from algorithms.engine.spreads import as_matrices
from algorithms.mixed.em import MixedEM
from algorithms.mixed.model import Noise
from algorithms.mixed.search import search_mixed

TRUTH = np.arange(120) % 2


def rows_with_gaps(share, seed=0):
    rng = np.random.default_rng(seed)
    numbers = rng.normal(size=(120, 3)) @ rng.normal(size=(3, 3)) + 2 * TRUTH[:, None]
    codes = np.where(
        rng.random((120, 2)) < 0.7, TRUTH[:, None], rng.integers([2, 3], size=(120, 2))
    )
    numbers[rng.random(numbers.shape) < share] = np.nan
    codes[rng.random(codes.shape) < share] = -1
    return MixedRows(numbers, codes, (2, 3))


def naive_round(rows, model):
    """The log-likelihood, and the means, full covariances and shares after one round."""
    n, k = len(rows), len(model.weights)
    joint, filled = np.tile(model.weights, (n, 1)), np.tile(rows.numbers, (k, 1, 1))
    doubt = np.zeros((k, n, 3, 3))
    for i, j in np.ndindex(n, k):
        x, mean, covariance = rows.numbers[i], model.means[j], model.covariances[j]
        seen, gap = ~np.isnan(x), np.isnan(x)
        inner, across = covariance[np.ix_(seen, seen)], covariance[np.ix_(gap, seen)]
        if seen.any():
            joint[i, j] *= multivariate_normal(mean[seen], inner).pdf(x[seen])
        slope = across @ np.linalg.inv(inner)
        filled[j, i, gap] = mean[gap] + slope @ (x[seen] - mean[seen])
        doubt[j, i][np.ix_(gap, gap)] = covariance[np.ix_(gap, gap)] - slope @ across.T
        for first, code in zip((0, 2), rows.codes[i], strict=True):
            joint[i, j] *= model.shares[j, first + code] if code >= 0 else 1
    weights = (joint / joint.sum(axis=1, keepdims=True)).T
    means = [np.average(filled[j], 0, weights[j]) for j in range(k)]
    covariances = [
        np.cov(filled[j].T, aweights=weights[j], bias=True) + np.average(doubt[j], 0, weights[j])
        for j in range(k)
    ]
    counts = [weights @ (rows.codes[:, [c]] == np.arange(m)) for c, m in enumerate(rows.levels)]
    shares = np.hstack([block / block.sum(axis=1, keepdims=True) for block in counts])
    return np.log(joint.sum(axis=1)).sum(), means, covariances, shares


@pytest.mark.parametrize("share", [0, 0.3])
def test_a_round_matches_the_definition(share):
    rows = rows_with_gaps(share)
    em = MixedEM(rows, COVARIANCE_MODELS["full"])
    before, after = em.run(em.from_labels(TRUTH, 2), 1, tol=0).steps
    found = before.log_likelihood, after.means, after.covariances, after.shares
    for ours, expected in zip(found, naive_round(rows, before), strict=True):
        assert_allclose(ours, expected, rtol=1e-7, atol=1e-9)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("covariance", COVARIANCES)
def test_the_likelihood_of_what_was_observed_never_falls(covariance, seed):
    em = MixedEM(rows_with_gaps(0.2, seed), COVARIANCE_MODELS[covariance])
    start = em.from_labels(np.random.default_rng(seed).integers(3, size=120), 3)
    gains = np.diff([step.log_likelihood for step in em.run(start, 30, tol=0).steps])
    assert gains.min() > -1e-7
    assert gains.sum() > 1


@pytest.mark.parametrize("covariance", COVARIANCES)
def test_on_plain_numbers_it_is_plain_em(covariance):
    X = rows_with_gaps(0).numbers
    em = MixedEM(MixedRows.of(X), COVARIANCE_MODELS[covariance])
    last = em.run(em.from_labels(TRUTH, 2), 4, tol=0).last
    plain = fit_mixture(X, 2, covariance, init=TRUTH, max_iter=5, tol=0)
    assert_allclose(as_matrices(last.covariances), plain.covariances, atol=1e-9)
    assert em.bic(last) == pytest.approx(plain.bic)


def test_categories_alone_find_their_classes():
    rng = np.random.default_rng(0)
    codes = np.where(rng.random((120, 8)) < 0.7, TRUTH[:, None], rng.integers(3, size=(120, 8)))
    rows = MixedRows(np.empty((120, 0)), codes, (3,) * 8)
    last = search_mixed(
        MixedEM(rows, COVARIANCE_MODELS["full"]), rows.indicators().toarray(), 2
    ).last
    assert adjusted_rand(last.responsibilities(rows).argmax(axis=1), TRUTH) > 0.95


def test_noise_takes_a_far_row_and_leaves_the_means_alone():
    rows = rows_with_gaps(0)
    clean = MixedEM(rows, COVARIANCE_MODELS["full"]).from_labels(TRUTH, 2)
    rows.numbers[0] = 500
    em = MixedEM(rows, COVARIANCE_MODELS["full"], noise=Noise(1e-3, np.full(3, 30.0)))
    last = em.run(clean, 3, tol=0).last
    assert np.flatnonzero(last.responsibilities(rows).sum(axis=1) < 0.5).tolist() == [0]
    assert_allclose(last.means, clean.means, atol=0.3)
