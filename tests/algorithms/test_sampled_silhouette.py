import numpy as np
import pytest

from algorithms import silhouette
from algorithms.sampled_silhouette import sampled_silhouette


def clouds(sizes):
    labels = np.repeat(np.arange(len(sizes)), sizes)
    return np.random.default_rng(0).normal(size=(len(labels), 3)) + 3 * labels[:, None], labels


def test_a_sample_of_everything_is_exact():
    X, labels = clouds([70, 30, 1])
    np.testing.assert_allclose(sampled_silhouette(X, labels, 70), silhouette(X, labels))


def test_the_estimate_is_close_and_seeded():
    X, labels = clouds([6000, 3001, 12])
    estimate = sampled_silhouette(X, labels, 500)
    np.testing.assert_allclose(estimate, silhouette(X, labels), atol=0.06)
    np.testing.assert_array_equal(estimate, sampled_silhouette(X, labels, 500))


def test_one_cluster_is_refused():
    with pytest.raises(ValueError, match="at least 2 clusters"):
        sampled_silhouette(*clouds([5]), 3)
