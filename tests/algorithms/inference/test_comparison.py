from itertools import product

import numpy as np
import pytest
from pytest import approx
from scipy.stats import entropy

from algorithms import (
    COVARIANCE_MODELS,
    MODEL_CODES,
    MixedRows,
    MixtureComparison,
    compare_mixtures,
    responsibilities,
)
from algorithms.engine.spreads import as_matrices
from algorithms.inference import comparison
from tests.algorithms.cases import blobs, real


@pytest.fixture(scope="module")
def faithful():
    return {(fit.k, fit.covariance): fit for fit in compare_mixtures(real("faithful"), 5)}


def test_it_picks_what_mclust_picks(faithful):
    best = next(iter(faithful.values()))
    assert (best.k, best.covariance) == (3, "EEE")
    assert best.bic == approx(2314.3, abs=0.05)


def test_a_model_is_at_least_as_likely_as_those_nested_in_it(faithful):
    assert len(faithful) == 5 * 14
    for (k, code), other in product(faithful, MODEL_CODES):
        if COVARIANCE_MODELS[code].contains(COVARIANCE_MODELS[other]):
            assert faithful[k, code].log_likelihood > faithful[k, other].log_likelihood - 1e-3
        assert (
            k == 1 or faithful[k, code].log_likelihood > faithful[k - 1, code].log_likelihood - 0.1
        )


def test_the_indices_follow_their_definitions(faithful):
    fit = faithful[3, "VEV"]
    shares = responsibilities(real("faithful"), fit.model)
    assert fit.aic == approx(-2 * fit.log_likelihood + 2 * 15)
    assert fit.entropy == approx(1 - entropy(shares, base=3, axis=1).mean())
    assert fit.smallest == np.bincount(shares.argmax(axis=1)).min() / 272
    assert np.isnan(faithful[1, "EII"].entropy)


def test_a_fit_is_the_same_however_much_of_the_table_is_asked_for(faithful):
    alone = compare_mixtures(real("faithful"), 4, ["EVE"])
    assert {fit.k: fit.bic for fit in alone} == {k: faithful[k, "EVE"].bic for k in range(1, 5)}


def test_abandoned_work_goes_on_to_the_same_answer(faithful, monkeypatch):
    monkeypatch.setattr("algorithms.engine.parallel.REPORT_SECONDS", 0)

    def give_up(done):
        if done > 0.2:
            raise InterruptedError

    table = MixtureComparison(real("faithful"))
    with pytest.raises(InterruptedError):
        table.fits(5, MODEL_CODES, give_up)
    assert [fit.bic for fit in table.fits(5, MODEL_CODES)] == [fit.bic for fit in faithful.values()]


def test_no_spike_is_listed():
    X = np.vstack([blobs(100, 2, 1), [[40, 40]] * 3])
    for fit in compare_mixtures(X, 4):
        assert np.linalg.eigvalsh(as_matrices(fit.model.covariances)).min() > 1e-6


@pytest.mark.parametrize(("shape", "models"), [((30, 1), 2), ((30, 40), 6), ((3, 2), 14)])
def test_only_the_models_that_differ_and_suit_are_fitted(shape, models):
    fits = compare_mixtures(np.random.default_rng(0).normal(size=shape), 4)
    assert len({fit.covariance for fit in fits}) == models


def test_latent_classes_with_gaps():
    rng, truth = np.random.default_rng(0), np.arange(600) % 3
    codes = np.where(rng.random((600, 6)) < 0.7, truth[:, None], rng.integers(-1, 3, (600, 6)))
    best, *others = compare_mixtures(MixedRows(np.empty((600, 0)), codes, (3,) * 6), 5)
    assert (best.k, best.n_parameters, len(others)) == (3, 2 + 3 * 12, 4)


def test_a_large_table_is_searched_in_a_sample_and_scored_whole(monkeypatch):
    X = blobs(900, 3, 3)
    whole = compare_mixtures(X, 3, ["VVV"])[0]
    monkeypatch.setattr(comparison, "SEARCHED_ROWS", 200)
    assert compare_mixtures(X, 3, ["VVV"])[0].bic == approx(whole.bic, abs=0.01)


def test_an_unknown_model_is_named():
    with pytest.raises(ValueError, match="'VIV'"):
        compare_mixtures(real("iris"), 2, ["VIV"])
