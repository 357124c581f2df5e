import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from pytest import approx
from sklearn.metrics import silhouette_samples

from algorithms import (
    fit_kmeans,
    silhouette,
    silhouettes,
)
from tests.algorithms import naive
from tests.algorithms.cases import (
    R,
    blobs,
    column,
    real,
)


def test_the_worked_example_with_a_lone_row():
    assert_allclose(silhouette(column(0, 1, 10), ["A", "A", "B"]), [0.9, 8 / 9, 0])


def test_one_cluster_is_refused():
    with pytest.raises(ValueError, match="at least 2 clusters"):
        silhouette(column(0, 1), [0, 0])


def test_identical_rows_score_zero():
    assert_array_equal(silhouette(column(1, 1, 1, 1), [0, 0, 1, 1]), 0)


@pytest.mark.parametrize(("n", "d"), [(7, 1), (32, 2), (131, 9)])
def test_several_labelings_at_once_match_the_naive_twin(n, d):
    X = blobs(n, d, 3)
    labelings = [np.random.default_rng(k).permutation(n) % k * 10 for k in (2, 3, 6)]
    expected = [naive.silhouette(X, labels) for labels in labelings]
    assert_allclose(silhouettes(X, labelings), expected, atol=1e-12)


def test_a_table_split_among_threads_agrees_with_scikit_learn():
    X = blobs(2501, 4, 5)
    labels = fit_kmeans(X, 5).labels
    assert_allclose(silhouette(X, labels), silhouette_samples(X, labels), atol=1e-9)


@pytest.mark.parametrize("name", R)
def test_the_mean_agrees_with_r(name):
    X = real(name)
    found = [silhouette(X, fit_kmeans(X, k).labels).mean() for k in (2, 3, 4)]
    assert found == approx(R[name]["silhouette_from_2"], abs=1e-7)


def test_no_n_by_n_array_is_made():
    n = 8000
    X, labels = blobs(n, 2, 3), np.arange(n) % 3
    silhouette(X[:9], labels[:9])
    tracemalloc.start()
    silhouette(X, labels)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 500 * n


def clouds(sizes):
    labels = np.repeat(np.arange(len(sizes)), sizes)
    return np.random.default_rng(0).normal(size=(len(labels), 3)) + 3 * labels[:, None], labels


def test_a_sample_of_everything_is_exact():
    X, labels = clouds([70, 30, 1])
    assert_allclose(silhouette(X, labels, per_cluster=70), silhouette(X, labels))


def test_the_estimate_is_close_and_seeded():
    X, labels = clouds([6000, 3001, 12])
    estimate = silhouette(X, labels, per_cluster=500)
    assert_allclose(estimate, silhouette(X, labels), atol=0.06)
    assert_array_equal(estimate, silhouette(X, labels, per_cluster=500))
