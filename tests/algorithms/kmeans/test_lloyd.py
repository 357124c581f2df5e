import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from pytest import approx
from sklearn.cluster import KMeans

from algorithms import (
    fit_kmeans,
    nearest_center,
    replay_labels,
)
from algorithms.engine.rows import WeightedRows
from algorithms.kmeans.descent import descend
from tests.algorithms import naive
from tests.algorithms.cases import (
    blobs,
    column,
    unit_square,
)


def assert_follows_the_definition(X, start):
    fit = fit_kmeans(X, len(start), init=start)
    centers, labels, inertias = zip(*naive.lloyd(X, start), strict=True)
    assert_array_equal(replay_labels(X, fit.steps), labels)
    assert_array_equal(fit.labels, labels[-1])
    assert_allclose([step.centers for step in fit.steps], centers, rtol=1e-11)
    assert_allclose([step.inertia for step in fit.steps], inertias, rtol=1e-7)
    switched = [len(X), *(np.diff(labels, axis=0) != 0).sum(axis=1)]
    assert [step.switched for step in fit.steps] == switched


@pytest.mark.parametrize(
    ("start", "labels", "centers", "J"),
    [
        ((0, 1.1), [0, 1, 1, 1], (0, 2), 2),
        ((3, 1.9), [1, 1, 1, 0], (3, 1), 2),
        ((0.5, 2.5), [0, 0, 1, 1], (0.5, 2.5), 1),
    ],
)
def test_the_start_decides_the_end(start, labels, centers, J):
    fit = fit_kmeans(column(0, 1, 2, 3), 2, init=column(*start))
    assert_array_equal(fit.labels, labels)
    assert_array_equal(fit.centers, column(*centers))
    assert fit.inertia == J
    assert fit.converged


def test_the_lowest_index_wins_an_opening_tie():
    assert_array_equal(nearest_center([[0]], column(5, 1, -1)), [1])
    assert_array_equal(fit_kmeans(column(-1, 0, 1), 2, init=column(1, -1)).labels, [1, 0, 0])


def test_a_centre_with_no_rows_stays():
    assert_array_equal(fit_kmeans(column(0, 1), 2, init=column(0, 99)).centers, column(0.5, 99))


@pytest.mark.parametrize(
    ("n", "d", "k"), [(5, 1, 2), (16, 2, 3), (17, 3, 1), (333, 7, 5), (1100, 19, 13), (2049, 2, 31)]
)
def test_every_half_step_matches_the_naive_twin(n, d, k):
    X = blobs(n, d, 3, seed=n)
    assert_follows_the_definition(X, X[:k])


@pytest.mark.parametrize("seed", range(40))
def test_ties_on_a_grid_follow_the_rules(seed):
    rng = np.random.default_rng(seed)
    d = rng.integers(1, 5)
    X = rng.integers(5, size=(rng.integers(5, 80), d)).astype(float)
    assert_follows_the_definition(
        X, rng.integers(-1, 6, size=(rng.integers(2, 8), d)).astype(float)
    )


@pytest.mark.parametrize("far", [1e2, 1e4, 1e7])
def test_detail_that_float32_cannot_see_still_decides(far):
    X = blobs(600, 3, 4)
    X[::2] += far
    assert_follows_the_definition(X, X[:7])


@pytest.mark.parametrize("seed", range(5))
def test_rows_a_hair_from_the_boundary_go_to_the_right_side(seed):
    rng = np.random.default_rng(seed)
    start = rng.normal(size=(2, 5))
    normal = (start[0] - start[1]) / np.linalg.norm(start[0] - start[1])
    X = rng.normal(size=(2000, 5))
    X += np.outer(rng.normal(size=2000) * 10 ** rng.uniform(-11, -4, 2000) - X @ normal, normal)
    assert_follows_the_definition(X + start.mean(axis=0), start)


def test_a_row_beyond_the_range_of_float32_is_placed_correctly():
    X = np.vstack([blobs(100, 2, 3), [[1e60, -1e60]]])
    assert_follows_the_definition(X, X[:4])


def test_a_table_split_among_threads_agrees_with_scikit_learn():
    X = blobs(60_001, 9, 8)
    fit = fit_kmeans(X, 8, init=X[:8], max_iter=15)
    peer = KMeans(8, init=X[:8], n_init=1, max_iter=15, tol=0).fit(X)
    assert_array_equal(fit.labels, peer.labels_)
    assert_allclose(fit.centers, peer.cluster_centers_, atol=1e-10)
    assert fit.inertia == approx(peer.inertia_)


def test_steps_alternate_and_never_raise_the_inertia():
    fit = fit_kmeans(unit_square(), 7, n_init=1)
    kinds = [step.kind for step in fit.steps]
    assert kinds == ["assign", "update"] * (len(kinds) // 2) + ["assign"]
    assert (np.diff([step.inertia for step in fit.steps]) <= 0).all()
    assert (fit.steps[-1].switched, fit.steps[-1].inertia) == (0, fit.inertia)


def test_a_run_cut_short_says_so():
    fit = fit_kmeans(unit_square(), 7, n_init=1, max_iter=2)
    assert (fit.converged, len(fit.steps)) == (False, 5)


def test_any_subset_of_rows_can_be_replayed():
    X = unit_square()
    steps = fit_kmeans(X, 5, n_init=1).steps
    assert_array_equal(replay_labels(X[::7], steps), replay_labels(X, steps)[:, ::7])


def test_a_renumbered_fit_replays_its_opening_ties():
    X = column(-1, 0, 1)
    fit = fit_kmeans(X, 2, init=column(1, -1)).renumbered(np.array([1, 0]))
    assert_array_equal(fit.labels, [0, 1, 1])
    assert_array_equal(replay_labels(X, fit.steps)[-1], fit.labels)


@pytest.mark.parametrize("seed", range(5))
def test_the_compiled_loop_ends_where_the_recorded_one_does(seed):
    X = blobs(400, 3, 5, seed)
    quick, recorded = descend(WeightedRows(X), X[:7], 300), fit_kmeans(X, 7, init=X[:7])
    assert_array_equal(quick.labels, recorded.labels)
    assert_array_equal(quick.centers, recorded.centers)
