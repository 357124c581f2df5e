import numpy as np
from numpy.testing import assert_allclose, assert_array_equal

from algorithms import (
    MixedRows,
    bootstrap_interval,
    bootstrap_mixture,
    compare_mixtures,
    likelihood_ratio_test,
)
from algorithms.inference.likelihood_ratio import drawn_from
from benchmarks.coverage import CASES, covered
from tests.algorithms.cases import real


def test_intervals_cover_the_truth_about_as_often_as_they_say():
    hits = [covered(CASES["Categories and gaps"], seed, resamples=39) for seed in range(40)]
    for name in hits[0]:
        assert 0.88 < np.mean([hit[name] for hit in hits]) < 0.99


def test_one_gaussians_interval_is_the_textbook_one():
    X = real("iris")
    (fit,) = compare_mixtures(X, 1, ["VVV"])
    low, high = bootstrap_interval(
        X.mean(axis=0), bootstrap_mixture(X, fit.model, "VVV").means[:, 0]
    )
    assert_allclose(high - low, 2 * 1.96 * X.std(axis=0) / np.sqrt(150), rtol=0.12)


def test_too_few_resamples_give_no_interval():
    assert np.isnan(bootstrap_interval(np.ones(3), np.ones((20, 3)))).all()


def test_the_ratio_test_finds_a_second_geyser_state():
    (one,) = compare_mixtures(real("faithful"), 1, ["VVV"])
    found = likelihood_ratio_test(real("faithful"), one, draws=19)
    assert (round(found.statistic), found.p_value) == (319, 0.05)


def test_with_no_second_component_p_values_are_spread_evenly():
    found = []
    for seed in range(24):
        X = np.random.default_rng(seed).normal(size=(80, 2))
        found.append(likelihood_ratio_test(X, compare_mixtures(X, 1, ["EEI"])[0], 19, seed).p_value)
    assert 0.38 < np.mean(found) < 0.68


def test_a_draw_has_the_models_moments_and_the_tables_gaps():
    model = CASES["Categories and gaps"].model
    like = MixedRows(np.zeros((40_000, 3)), np.zeros((40_000, 1), np.int64), (3,))
    like.numbers[5, 1], like.codes[7] = np.nan, -1
    drawn = drawn_from(model, like, np.random.default_rng(0))
    assert_array_equal(np.isnan(drawn.numbers), np.isnan(like.numbers))
    assert np.flatnonzero(drawn.codes < 0).tolist() == [7]
    assert_allclose(np.nanmean(drawn.numbers, axis=0), model.weights @ model.means, atol=0.04)
    assert_allclose(drawn.indicators().mean(axis=0), model.weights @ model.shares, atol=0.01)
