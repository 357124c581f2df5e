import numpy as np
import pytest
from numpy.testing import assert_allclose
from pytest import approx
from scipy import stats

from algorithms.verdict.discriminant import held_out_positions
from algorithms.verdict.thresholds import THRESHOLDS
from algorithms.verdict.unimodal import nearest_unimodal, unimodal_log_likelihood
from algorithms.verdict.valley import find_valley

QUANTILES = (np.arange(500) + 0.5) / 500
BELL = stats.norm.ppf(QUANTILES)
UNIMODAL = [stats.uniform(), stats.norm(), stats.expon(), stats.lognorm(0.7), stats.t(3)]


def test_the_floor_between_two_bells_is_the_textbook_one():
    valley = find_valley(BELL / 4, 1 + BELL / 4)
    assert valley.floor == approx(2 * np.exp(-2), abs=0.01)
    assert valley.evidence > THRESHOLDS.decisive_evidence
    assert not valley.is_gap


def test_evidence_grows_with_distance_however_far():
    valleys = [find_valley(BELL / apart, 1 + BELL / apart) for apart in (3, 5, 20, 1e5)]
    assert (np.diff([valley.evidence for valley in valleys]) > 0).all()


@pytest.mark.parametrize("density", UNIMODAL, ids=lambda density: density.dist.name)
def test_halves_of_one_density_have_no_valley(density):
    assert find_valley(*np.split(density.ppf(QUANTILES), 2)).evidence < 0


@pytest.mark.parametrize("density", UNIMODAL, ids=lambda density: density.dist.name)
def test_the_best_density_does_about_as_well_as_the_truth(density):
    positions = density.ppf(QUANTILES)
    assert unimodal_log_likelihood(positions) == approx(density.logpdf(positions).sum(), abs=3)


def test_levelling_fills_the_valley_from_the_other_peak():
    levelled = nearest_unimodal(np.arange(6.0), np.array([1.0, 5, 1, 3, 2, 0]), peak=1)
    assert_allclose(levelled, [1, 5, 2, 2, 2, 0])


def test_positions_match_a_refit_without_the_row():
    rng = np.random.default_rng(0)
    A, B = rng.normal(size=(2, 40, 2)) @ [[1, 1], [0, 0.1]] + [[[0, 0]], [[0, 1]]]
    expected = []
    for i, row in enumerate(A):
        rest = np.delete(A, i, axis=0)
        within = np.vstack([rest - rest.mean(axis=0), B - B.mean(axis=0)])
        line = B.mean(axis=0) - rest.mean(axis=0)
        direction = np.linalg.solve(within.T @ within, line)
        expected.append((row - rest.mean(axis=0)) @ direction / (line @ direction))
    assert_allclose(held_out_positions(A, B)[0], expected, atol=1e-4)


def test_many_columns_do_not_separate_arbitrary_groups():
    A, B = np.random.default_rng(0).normal(size=(2, 20, 100))
    first, second = held_out_positions(A, B)
    assert abs(second.mean() - first.mean()) < 0.4
