import numpy as np
import pytest
from numpy.testing import assert_array_equal
from pytest import approx
from sklearn.datasets import make_circles
from sklearn.metrics import adjusted_rand_score

from algorithms import UNUSUAL, adjusted_rand, inertia, reasons_for, recommend
from benchmarks.verdict_cases import CLOUDS, standardise
from tests.algorithms.cases import three_blobs


@pytest.mark.parametrize("seed", range(5))
def test_the_adjusted_rand_index_is_the_usual_one(seed):
    first, second = np.random.default_rng(seed).integers(seed + 1, size=(2, 30))
    assert adjusted_rand(first, second) == approx(adjusted_rand_score(first, second))


@pytest.mark.parametrize("kind", CLOUDS)
def test_one_cloud_still_gets_segments_and_none_is_a_handful(kind):
    found = recommend(CLOUDS[kind](np.random.default_rng(0), 600, 3).astype(float))
    assert found.k > 1
    assert np.bincount(found.labels + 1)[1:].min() >= 10
    assert np.mean(found.labels == UNUSUAL) < 0.05
    assert found.verdict.structure_of(found.labels) == "none"


def test_plain_groups_are_taken_as_they_are_with_their_reasons():
    X = three_blobs()
    found = recommend(X)
    assert_array_equal(found.labels, found.verdict.labels)
    (chosen, rival), (ours, theirs) = found.candidates, reasons_for(found)
    assert (chosen.k, chosen.method) == (3, "natural")
    assert rival.k != 3
    assert ours.reproducibility == approx(1, abs=0.01)
    assert ours.reproducibility > theirs.reproducibility
    assert ours.smallest == approx(np.bincount(found.labels).min() / len(X), abs=0.01)
    means = np.array([X[found.labels == j].mean(axis=0) for j in range(3)])
    total = X.var(axis=0).sum() * len(X)
    assert ours.explained == approx(1 - inertia(X, means, found.labels) / total, abs=0.01)


def test_a_cut_of_noise_is_less_reproducible_than_real_groups():
    found = recommend(np.random.default_rng(0).normal(size=(300, 6)))
    assert reasons_for(found)[0].reproducibility < 0.7


@pytest.mark.parametrize("count", [1, 3, 7])
def test_a_few_far_rows_are_unusual_and_not_a_segment(count):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(1000, 2)) + np.tile([[0, 0], [7, 0]], (500, 1))
    found = recommend(np.vstack([X, 200 + rng.normal(size=(count, 2))]))
    assert found.k == 2
    assert np.flatnonzero(found.labels == UNUSUAL).tolist() == [*range(1000, 1000 + count)]


def test_a_small_real_group_is_kept():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(2000, 2)) + np.repeat([[0, 0], [8, 0], [0, 30]], [1000, 970, 30], axis=0)
    assert np.bincount(recommend(X).labels + 1).tolist() == [0, 1000, 970, 30]


@pytest.mark.parametrize("k", [1, 2, 3, 5, 20])
def test_a_given_k_is_kept(k):
    assert set(recommend(three_blobs(), k).labels) - {UNUSUAL} == set(range(k))


def test_at_a_given_k_the_method_follows_the_shape():
    rings, ring_of = make_circles(600, noise=0.04, factor=0.4, random_state=0)
    assert adjusted_rand(recommend(rings, 2).labels, ring_of) > 0.99
    truth = np.arange(600) % 2
    long = np.random.default_rng(0).normal(size=(600, 2)) * [10, 0.3] + [[0, 2]] * truth[:, None]
    assert adjusted_rand(recommend(standardise(long @ [[1, 1], [-1, 1]]), 2).labels, truth) > 0.95


@pytest.mark.parametrize(
    ("rows", "k"),
    [([[1]], 1), ([[1], [1]], 1), ([[1], [2]], 2), ([[1, 5], [2, 3], [3, 4], [8, 1], [9, 0]], 2)],
)
def test_the_smallest_tables(rows, k):
    assert recommend(rows).k == k
