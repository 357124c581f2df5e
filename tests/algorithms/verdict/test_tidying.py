import numpy as np
from numpy.testing import assert_array_equal
from pytest import approx

from algorithms import MixedRows
from algorithms.verdict.outliers import find_outliers
from algorithms.verdict.repeats import rows_that_count
from algorithms.verdict.rounding import spread_rounded


def spread(values):
    column = np.repeat(np.array(values, float), 300)
    return column, spread_rounded(column[:, None], np.random.default_rng(0))[:, 0]


def test_ratings_fill_their_rounding_intervals():
    ratings, spread_out = spread([1, 2, 3, 4, 5])
    assert_array_equal(np.round(spread_out), ratings)
    assert np.diff(np.sort(spread_out)).max() < 0.05


def test_a_real_gap_stays_open():
    _, spread_out = spread([0, 1, 2, 10, 11, 12])
    assert not ((spread_out > 3) & (spread_out < 9)).any()


def test_yes_no_becomes_one_bell_with_the_answers_in_order():
    answers, spread_out = spread([0, 0, 1])
    assert spread_out[answers == 0].max() < spread_out[answers == 1].min()
    assert spread_out.std() == approx(answers.std(), rel=0.1)


def test_measured_values_are_left_alone():
    X = np.random.default_rng(0).normal(size=(50, 2))
    assert_array_equal(spread_rounded(X, np.random.default_rng(0)), X)


def test_copies_go_but_chance_repeats_stay():
    rng = np.random.default_rng(0)
    measured, ratings = rng.normal(size=(50, 2)), rng.integers(5, size=(200, 2)).astype(float)
    assert sorted(rows_that_count(MixedRows.of(np.repeat(measured, 3, axis=0))) // 3) == [
        *range(50)
    ]
    assert sorted(ratings[rows_that_count(MixedRows.of(ratings))].tolist()) == sorted(
        ratings.tolist()
    )


def test_far_rows_are_wild_but_a_sparse_cluster_is_not():
    rng = np.random.default_rng(0)
    dense, sparse = rng.normal(size=(1000, 3)), 100 + 8 * rng.normal(size=(40, 3))
    wild = find_outliers(np.vstack([dense, sparse, [[-60, 0, 0], [-60, 1, 0]]]))
    assert wild[-2:].all()
    assert wild[:1000].mean() < 0.01
    assert wild[1000:-2].mean() < 0.1
