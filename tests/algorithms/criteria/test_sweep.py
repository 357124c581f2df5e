import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from pytest import approx

from algorithms import (
    fit_kmeans,
    gap_statistic,
    silhouettes,
    sweep_kmeans,
)
from algorithms.criteria.sweep import with_one_more_center
from tests.algorithms.cases import (
    three_blobs,
    unit_square,
)


@pytest.mark.parametrize("seed", range(5))
def test_inertia_falls_to_exactly_zero_at_the_number_of_distinct_rows(seed):
    rng = np.random.default_rng(seed)
    X = rng.random((12, 2)).repeat(rng.integers(1, 12, 12), axis=0)
    sweep = sweep_kmeans(X, 12, seed)
    assert (np.diff(sweep.inertia) < 0).all()
    assert (sweep.inertia[-1], sweep.trimmed) == (0, False)


def test_a_range_beyond_the_rows_is_trimmed_and_says_so():
    X = unit_square()[:10]
    sweep, gap = sweep_kmeans(X, 11), gap_statistic(X, 11)
    assert len(sweep.fits) == len(gap.gap) == 10
    assert (sweep.trimmed, gap.trimmed) == (True, True)
    assert np.isfinite([gap.gap, gap.se]).all()


def test_a_sweep_shows_the_same_partitions_as_single_fits():
    X = unit_square()
    for k, fit in enumerate(sweep_kmeans(X, 6, seed=4).fits, start=1):
        assert_array_equal(fit.labels, fit_kmeans(X, k, seed=4).labels)


def test_one_more_centre_always_lowers_the_inertia():
    X = unit_square()
    fit = fit_kmeans(X, 4)
    grown = with_one_more_center(X, fit)
    assert len(grown.centers) == 5
    assert grown.inertia < fit.inertia


def test_noise_falls_like_one_over_k_with_a_middling_silhouette():
    X = unit_square()
    sweep = sweep_kmeans(X, 10)
    assert_allclose(sweep.inertia * np.arange(1, 11) / sweep.inertia[0], 1, atol=0.3)
    scores = silhouettes(X, [fit.labels for fit in sweep.fits[1:]]).mean(axis=1)
    assert ((scores > 0.34) & (scores < 0.45)).all()


def test_three_blobs_show_an_elbow_and_a_silhouette_peak():
    X = three_blobs()
    sweep = sweep_kmeans(X, 10)
    assert np.diff(np.log(sweep.inertia), 2).argmax() + 2 == 3
    scores = silhouettes(X, [fit.labels for fit in sweep.fits[1:]]).mean(axis=1)
    assert scores.argmax() + 2 == 3
    assert scores.max() == approx(0.76, abs=0.02)
