import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from pytest import approx
from scipy.stats import multivariate_normal

from algorithms import (
    NOISE_KINDS,
    downstream_score,
    fit_kmeans,
    held_out_likelihood,
    noise_twin,
    stability,
)
from algorithms.validation.noise_twin import noise_like
from algorithms.validation.stability import best_jaccard
from tests.algorithms.cases import three_blobs

X = three_blobs()
LABELS = fit_kmeans(X, 3).labels


@pytest.mark.parametrize("kind", NOISE_KINDS)
def test_the_twin_starts_level_with_the_data_and_falls_less(kind):
    twin = noise_twin(X, 4, kind)
    assert twin.inertia[0] == approx(fit_kmeans(X, 1).inertia)
    assert twin.inertia[2] > 2 * fit_kmeans(X, 3).inertia
    assert len(twin.silhouette) == len(twin.gap) == len(twin.gap_se) == len(twin.bic) == 4


def test_the_twin_keeps_correlation_unless_shuffled():
    rng = np.random.default_rng(1)
    slanted = rng.normal(size=(2000, 2)) @ [[1, 1], [0, 0.5]]
    assert_allclose(np.cov(noise_like(slanted, "gaussian", rng).T), np.cov(slanted.T), atol=0.05)
    shuffled = noise_like(slanted, "shuffled", rng)
    assert_array_equal(np.sort(shuffled, axis=0), np.sort(slanted, axis=0))
    assert abs(np.corrcoef(shuffled.T)[0, 1]) < 0.1


def test_held_out_likelihood_stops_gaining_at_three():
    result = held_out_likelihood(X, 5)
    in_sample = multivariate_normal(X.mean(axis=0), np.cov(X.T, ddof=0)).logpdf(X).mean()
    assert in_sample - 0.03 < result.mean[0] < in_sample
    assert result.mean[2] > result.mean[1] + 5 * result.se[1]
    assert result.mean.max() < result.mean[2] + result.se[2]


def test_held_out_likelihood_is_undefined_where_a_fold_is_too_small():
    assert_array_equal(np.isnan(held_out_likelihood(X[:5], 9).mean), [0, 0, 0, 0, 1])


def test_jaccard_by_hand():
    overlaps = best_jaccard(np.array([0, 0, 0, 1, 1]), np.array([1, 1, 0, 0, 0]), 3)
    assert_allclose(overlaps, [2 / 3, 2 / 3, 0])


def test_real_clusters_are_stable():
    assert (stability(X, LABELS, n_resamples=5) > 0.98).all()


def test_resamples_are_clustered_in_the_way_that_is_given():
    overlaps = stability(X, LABELS, lambda rows, k: np.minimum(LABELS[rows], 1), n_resamples=20)
    assert_allclose(overlaps, [1, 0.5, 0.5], atol=0.03)


def test_slices_of_one_cloud_are_not():
    cloud = np.random.default_rng(0).normal(size=(300, 5))
    assert (stability(cloud, fit_kmeans(cloud, 4).labels, n_resamples=20) < 0.7).all()


def test_sampling_keeps_a_tiny_cluster():
    large = np.random.default_rng(0).normal(size=(100_000, 2))
    large[:12] += 1000
    assert_allclose(stability(large, large[:, 0] > 500, n_resamples=5), [1, 1])


def test_a_numeric_target_gets_r_squared():
    noise = np.random.default_rng(1).normal(size=len(X))
    target = 3.0 * LABELS + noise
    result = downstream_score(X, target, 6)
    assert (result.metric, result.k) == ("R²", 3)
    assert -0.02 < result.score[0] <= 0
    assert result.score[2] == approx(1 - noise.var() / target.var(), abs=0.01)


def test_a_categorical_target_gets_accuracy_and_missing_rows_are_left_out():
    target = pd.Series(np.array(["a", "b", "b"])[LABELS]).mask(np.arange(len(X)) % 7 == 0)
    result = downstream_score(X, target, 4)
    assert result.metric == "balanced accuracy"
    assert result.score[0] == approx(0.5)
    assert result.score[2] > 0.99


def test_clusters_that_concentrate_a_rare_class_beat_the_baseline():
    churned = np.random.default_rng(0).random(len(X)) < np.where(LABELS == 2, 0.4, 0.02)
    result = downstream_score(X, churned.astype(str), 4)
    assert result.k > 1
    assert result.score[2] > 0.75


def test_an_unrelated_target_prefers_no_clusters():
    assert downstream_score(X, np.random.default_rng(1).normal(size=len(X)), 6).k == 1


def test_scaling_is_fitted_inside_each_fold():
    seen = []

    def scale(train, test):
        seen.append(test)
        assert not np.isin(test[:, 0], train[:, 0]).any()
        return train, test

    downstream_score(X, LABELS, 2, scale=scale)
    assert_array_equal(np.sort(np.vstack(seen), axis=0), np.sort(X, axis=0))


@pytest.mark.parametrize(
    "target, cause",
    [([1, 2], "one value for each"), (np.ones(len(X)), "the same"), ([None] * len(X), "at least")],
)
def test_a_useless_target_is_refused(target, cause):
    with pytest.raises(ValueError, match=cause):
        downstream_score(X, target, 3)
