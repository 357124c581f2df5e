import numpy as np
import pytest
from numpy.testing import assert_array_equal
from scipy.stats import norm
from sklearn.datasets import make_circles, make_moons
from sklearn.metrics import adjusted_rand_score

from algorithms.verdict.rule import reach_verdict
from algorithms.verdict.thresholds import THRESHOLDS
from benchmarks.verdict_cases import CLOUDS, classics, standardise

TRIANGLE = np.array([[0, 0], [8, 0], [4, 7]])


def blobs(centers, size=100, seed=0):
    truth = np.repeat(np.arange(len(centers)), size)
    centers = np.asarray(centers, float)[truth]
    return centers + np.random.default_rng(seed).normal(size=centers.shape), truth


@pytest.mark.parametrize("case", list(classics()), ids=lambda case: case.name)
def test_classic_tables(case):
    assert reach_verdict(case.X).k in case.right


@pytest.mark.parametrize("kind", CLOUDS)
@pytest.mark.parametrize("n, d", [(40, 12), (300, 1), (600, 3)])
def test_one_cloud_has_no_clusters(kind, n, d):
    verdict = reach_verdict(CLOUDS[kind](np.random.default_rng(0), n, d).astype(float))
    assert (verdict.k, verdict.structure) == (1, "none")
    assert not verdict.labels.any()


def test_separate_and_overlapping_groups_are_told_apart():
    separate, overlapping = (reach_verdict(blobs([[0, 0], [x, 0]], 400)[0]) for x in (8, 3.3))
    assert (separate.k, separate.structure, separate.firmness) == (2, "separate", "firm")
    assert (overlapping.k, overlapping.structure) == (2, "overlapping")


def test_a_faint_valley_is_tentative_and_names_its_rival():
    bell = norm.ppf((np.arange(100) + 0.5) / 100)
    verdict = reach_verdict(np.append(bell, bell + 2.9)[:, None])
    assert (verdict.k, verdict.firmness, verdict.runner_up) == (1, "tentative", 2)
    assert reach_verdict(np.append(bell, bell + 3.1)[:, None]).k == 2


@pytest.mark.parametrize("seed", range(20, 24))
@pytest.mark.parametrize(("size", "strewn"), [(100, 40), (400, 150)])
def test_rows_strewn_between_the_groups_do_not_link_them(size, strewn, seed):
    background = np.random.default_rng(seed).uniform(-12, 20, size=(strewn, 2))
    assert reach_verdict(np.vstack([blobs(TRIANGLE, size, seed)[0], background])).k == 3


def test_the_search_reaches_a_grid_of_thirty():
    X, truth = blobs([[8 * x, 8 * y] for x in range(6) for y in range(5)], 30)
    verdict = reach_verdict(X)
    assert verdict.k == 30
    assert adjusted_rand_score(truth, verdict.labels) > 0.99


def test_a_limit_on_k_joins_the_least_distinct_clusters():
    X, truth = blobs([[0, 0], [5, 0], [30, 0]])
    verdict = reach_verdict(X, k_max=2)
    assert verdict.capped
    assert verdict.runner_up == 3
    assert_array_equal(verdict.labels, truth == 2)


def test_long_parallel_clouds():
    X, truth = blobs([[0, 0], [0, 10]], 300)
    assert adjusted_rand_score(truth, reach_verdict(X * [10, 0.3]).labels) == 1


def test_skewed_clusters_are_not_cut_up():
    X = np.random.default_rng(0).exponential(size=(800, 2)) + np.repeat([[0, 9], [9, 0]], 400, 0)
    assert reach_verdict(X).k == 2


@pytest.mark.parametrize(
    "spoil",
    [
        lambda X, rng: np.round(X / 2),
        lambda X, rng: standardise(np.c_[X, rng.random((len(X), 2)) < 0.5]),
        lambda X, rng: np.vstack([X, rng.normal(size=(3, 2)) * 1000]),
        lambda X, rng: np.vstack([X, rng.uniform(-12, 20, size=(40, 2))]),
        lambda X, rng: np.repeat(X, 4, axis=0),
        lambda X, rng: np.c_[X, np.full(len(X), 0.1)],
        lambda X, rng: np.c_[X, X[:, 0]],
    ],
    ids=["rounded", "yes/no", "wild", "background", "copies", "constant", "twin column"],
)
def test_untidy_data_neither_hides_nor_adds_clusters(spoil):
    assert reach_verdict(spoil(blobs(TRIANGLE)[0], np.random.default_rng(1))).k == 3


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("size", [1e3, 1e5, 1e7])
def test_wild_rows_do_not_blur_the_groups(size, seed):
    X, truth = blobs(TRIANGLE, seed=seed)
    wild = size * np.random.default_rng(seed).normal(size=(1 + seed, 2))
    assert adjusted_rand_score(truth, reach_verdict(np.vstack([X, wild])).labels[:300]) > 0.97


def test_clusters_in_yes_no_answers_alone():
    rng = np.random.default_rng(0)
    chances = np.repeat(np.kron(np.eye(3), np.ones(5)) * 0.8 + 0.1, 120, axis=0)
    assert reach_verdict((rng.random(chances.shape) < chances).astype(float)).k == 3


def test_clusters_in_more_columns_than_rows():
    X, truth = blobs(np.random.default_rng(1).normal(size=(3, 60)) * 2, 15)
    assert adjusted_rand_score(truth, reach_verdict(X).labels) == 1


@pytest.mark.parametrize(
    "X, truth",
    [
        make_circles(600, noise=0.04, factor=0.4, random_state=0),
        make_moons(600, noise=0.05, random_state=0),
    ],
    ids=["rings", "moons"],
)
def test_curved_shapes_are_followed_and_flagged(X, truth):
    verdict = reach_verdict(X)
    assert verdict.curved
    assert adjusted_rand_score(truth, verdict.labels) > 0.99


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("count", [2, 3])
def test_sparse_rings_are_flagged_even_where_they_cannot_be_counted(count, seed):
    rng = np.random.default_rng(seed)
    radius, angle = 5 + 9 * (np.arange(500) % count), rng.uniform(0, 2 * np.pi, 500)
    X = radius[:, None] * np.column_stack([np.cos(angle), np.sin(angle)])
    assert reach_verdict(X + rng.normal(size=X.shape)).curved


def test_row_order_changes_nothing():
    X = np.round(blobs(TRIANGLE / 2, [150, 100, 70])[0], 1)
    order = np.random.default_rng(1).permutation(len(X))
    verdict, shuffled = reach_verdict(X), reach_verdict(X[order])
    assert verdict.k == 3
    assert_array_equal(verdict.labels[order], shuffled.labels)


def test_a_large_table_is_sampled_but_fitted_on_all_rows():
    X, truth = blobs([[0, 0], [12, 0]], [30_000, 10_000])
    verdict = reach_verdict(np.vstack([X, [[1e6, 1e6]]]))
    assert len(verdict.evidence.positions) <= THRESHOLDS.sample_rows
    assert_array_equal(verdict.labels[:-1], truth)
    whole_means = [X[truth == j].mean(axis=0) for j in (0, 1)]
    means = verdict.model.components.means[np.argsort(verdict.model.segment_of)]
    means = means * verdict.model.projection.unit + verdict.model.projection.origin
    assert means == pytest.approx(
        np.array(whole_means)[:, verdict.model.projection.numbers], abs=2e-3
    )


def test_fifteen_overlapping_gaussians():
    centers = [[3.6 * x + 1.8 * (y % 2), 3.2 * y] for x in range(5) for y in range(3)]
    assert reach_verdict(blobs(centers, 300)[0]).k == 15


@pytest.mark.parametrize("seed", range(10, 14))
def test_one_tight_group_beside_two_wide_ones(seed):
    X = np.random.default_rng(seed).normal(size=(3, 30, 2)) * [[[0.2]], [[1.2]], [[1.2]]]
    assert reach_verdict(np.vstack(X + np.array([[0, 0], [4, 1], [0, -5]])[:, None])).k == 3


@pytest.mark.parametrize("seed", range(10, 14))
def test_two_blocks_with_a_narrow_slit(seed):
    X = np.random.default_rng(seed).random((1000, 2)) * [2, 2.5]
    X[500:, 0] += 2.3
    assert adjusted_rand_score(X[:, 0] > 2.1, reach_verdict(X).labels) > 0.9
