import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from pytest import approx
from sklearn.datasets import make_circles

from algorithms import (
    COVARIANCE_MODELS,
    COVARIANCES,
    choose_k,
    fit_kmeans,
    fit_mixture,
    gap_statistic,
    silhouette,
)
from tests.algorithms.cases import three_blobs, unit_square

X = three_blobs()


@pytest.fixture(scope="module")
def choice():
    return choose_k(X)


def test_every_criterion_agrees_on_three_blobs(choice):
    assert choice.k == 3
    assert choice.picks == {"elbow": 3, "silhouette": 3, "gap": 3, "bic": 3}
    assert "3 separate clusters" in choice.explanation


def test_noise_has_no_clusters_although_the_silhouette_picks_some():
    choice = choose_k(unit_square())
    assert choice.k == 1
    assert "no evidence of clusters" in choice.explanation
    assert choice.picks["elbow"] is None
    assert_array_equal(choice.model.memberships(X), np.ones((len(X), 1)))


def test_curves_describe_the_fits_that_anyone_else_gets(choice):
    fit = fit_kmeans(X, 5)
    assert_array_equal(choice.centers[4], fit.centers)
    assert choice.inertia[4] == fit.inertia
    assert choice.silhouette[4] == approx(silhouette(X, fit.labels).mean())
    assert np.isnan(choice.silhouette[0])
    assert_array_equal(choice.gap, gap_statistic(X, 10).gap)
    for shape in COVARIANCES:
        assert choice.bic_by_shape[shape][2] == approx(fit_mixture(X, 3, shape).bic, abs=0.01)
    assert_array_equal(choice.bic, np.nanmin(list(choice.bic_by_shape.values()), axis=0))


def test_memberships_give_the_labels_and_place_new_rows(choice):
    shares = choice.model.memberships(X)
    assert_allclose(shares.sum(axis=1), 1)
    assert_array_equal(shares.argmax(axis=1), choice.labels)
    assert (np.diff(np.bincount(choice.labels)) <= 0).all()
    centers = [X[choice.labels == j].mean(axis=0) for j in range(3)]
    assert_allclose(choice.model.memberships(centers), np.eye(3), atol=1e-6)
    with pytest.raises(ValueError, match="2 columns"):
        choice.model.memberships(np.ones((1, 3)))


@pytest.mark.parametrize("scale, offset", [(1e-9, 0), (1e9, 0), (1, 1.7e9), (1e-170, 0)])
def test_scale_and_offset_change_nothing(choice, scale, offset):
    moved = choose_k(X * scale + offset)
    assert moved.explanation == choice.explanation
    assert_array_equal(moved.labels, choice.labels)
    assert_allclose(moved.silhouette, choice.silhouette, atol=1e-5)
    assert_allclose(moved.gap, choice.gap, atol=1e-5)


def test_any_kind_of_array_gives_the_same_answer():
    whole = np.round(X[::4] * 10)
    read_only = whole.copy()
    read_only.flags.writeable = False
    expected = choose_k(whole, 4).labels
    for form in whole.astype(int), np.asfortranarray(whole), read_only, pd.DataFrame(whole):
        assert_array_equal(choose_k(form, 4).labels, expected)
        assert_array_equal(form, np.round(X[::4] * 10))


def test_the_range_grows_past_the_answer():
    centers = np.repeat([[9 * x, 9 * y] for x in range(4) for y in range(4)], 25, axis=0)
    choice = choose_k(centers + np.random.default_rng(0).normal(size=centers.shape))
    assert choice.k == 16 < len(choice.inertia)


def test_a_short_range_caps_the_answer_and_says_so():
    choice = choose_k(X, k_max=2)
    assert choice.k == len(choice.inertia) == 2
    assert choice.capped


def test_the_range_is_trimmed_to_the_rows():
    choice = choose_k(X[:10], k_max=11)
    assert len(choice.inertia) == len(choice.bic) == 10
    assert choice.trimmed


@pytest.mark.parametrize("seed", range(3))
def test_the_likelihood_behind_the_bic_never_falls(seed):
    rng = np.random.default_rng(seed)
    spend = rng.lognormal(size=(300, 3)) * (rng.random((300, 3)) < 0.6)
    for shape, bic in choose_k(np.c_[spend, rng.random(300) < 0.2]).bic_by_shape.items():
        parameters = [COVARIANCE_MODELS[shape].n_parameters(k, 4) for k in range(1, len(bic) + 1)]
        assert (np.diff(bic - np.log(300) * np.array(parameters)) < 1e-6).all()


def test_no_spike_wins():
    blob = np.random.default_rng(0).normal(size=(200, 2))
    assert choose_k(np.vstack([blob, np.full((3, 2), 30)]), k_max=8).k == 1


@pytest.mark.parametrize(
    "rows",
    [
        X[:1],
        X[:2],
        X[:5],
        np.ones((30, 2)),
        np.repeat(X[:3], 4, axis=0),
        X[:, 0],
        X.reshape(10, -1),
    ],
    ids=["one row", "two rows", "five rows", "constant", "3 distinct", "one column", "wide"],
)
def test_awkward_tables_get_a_finite_answer(rows):
    choice = choose_k(rows)
    assert set(choice.labels) == set(range(choice.k))
    assert np.isfinite([*choice.inertia, *choice.gap, *choice.silhouette[1:], choice.bic[0]]).all()


def test_rings_are_flagged():
    rings, _ = make_circles(400, noise=0.04, factor=0.4, random_state=1)
    assert choose_k(rings, 4).curved


def test_a_sampled_table_says_so():
    large = np.random.default_rng(0).normal(size=(12_000, 1)) + np.tile([[0], [9]], (6000, 1))
    choice = choose_k(large, k_max=3)
    assert len(choice.sample) < len(choice.labels) == 12_000
    assert choice.inertia[0] == approx(large[choice.sample].var() * len(choice.sample))
    assert len(choice.evidence.positions) < 12_000


@pytest.mark.parametrize(
    "rows, options, cause",
    [
        ([[0, np.nan]], {}, "NaN"),
        ([[0, np.inf]], {}, "infinity"),
        ([], {}, "empty"),
        (X, {"k_max": 0}, "k_max"),
        (X, {"reference": "ball"}, "reference"),
    ],
)
def test_bad_input_names_the_cause(rows, options, cause):
    with pytest.raises(ValueError, match=cause):
        choose_k(rows, **options)


def test_progress_rises_to_one_and_can_abandon():
    heard = []
    choose_k(X, 4, progress=heard.append)
    assert heard == sorted(heard)
    assert heard[-1] == 1

    def give_up(fraction):
        if fraction > 0:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        choose_k(X, progress=give_up)
