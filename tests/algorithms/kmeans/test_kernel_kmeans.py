import numpy as np
import pytest
from numpy.testing import assert_array_equal
from pytest import approx

from algorithms import (
    KERNEL_ROW_LIMIT,
    KernelSpace,
    cluster_means,
    default_kernel_width,
    fit_kernel_kmeans,
    fit_kmeans,
    nearest_center,
    replay_labels,
)
from tests.algorithms import naive
from tests.algorithms.cases import (
    blobs,
    column,
    same_partition,
    unit_square,
)


def rings(n, ratio, noise, seed):
    rng = np.random.default_rng(seed)
    truth, angles = np.arange(n) % 2, rng.uniform(0, 2 * np.pi, n)
    X = np.c_[np.cos(angles), np.sin(angles)] * np.where(truth, ratio, 1)[:, None]
    return X + rng.normal(0, noise, (n, 2)), truth


@pytest.mark.parametrize(
    ("n", "ratio", "noise"),
    [(200, 0.3, 0.05), (400, 0.2, 0.07), (400, 0.5, 0.05), (700, 0.65, 0.03)],
)
def test_the_default_start_finds_rings_and_the_default_width_keeps_them(n, ratio, noise):
    separated = 0
    for seed in range(20):
        X, truth = rings(n, ratio, noise, seed)
        fit = fit_kernel_kmeans(X * 10.0 ** (seed - 10), 2, seed=seed)
        separated += same_partition(fit.labels, truth)
    assert separated >= 19


@pytest.mark.parametrize("seed", range(10))
def test_the_kernel_itself_mends_a_start_with_a_fifth_of_the_rows_wrong(seed):
    X, truth = rings(400, 0.4, 0.05, seed)
    start = np.where(np.random.default_rng([seed, 1]).random(400) < 0.2, 1 - truth, truth)
    fit = fit_kernel_kmeans(X, 2, init=start)
    assert np.mean(start == truth) < 0.87
    assert np.mean(fit.labels == truth) > 0.99  # A lone row can hold on by resembling itself.
    assert not same_partition(fit_kernel_kmeans(X, 2, "linear", init=start).labels, truth)


def test_the_kernel_undoes_a_spectral_start_that_its_width_cannot_hold():
    X, truth = rings(400, 0.4, 0.05, 0)
    fit = fit_kernel_kmeans(X, 2, width=10)
    assert same_partition(fit.steps[0].labels, truth)
    assert not same_partition(fit.labels, truth)


@pytest.mark.parametrize("width", [0.05, 0.3, 3])
def test_in_the_span_of_the_means_it_is_ordinary_k_means(width):
    X, new = unit_square(), unit_square(1)
    labels = fit_kernel_kmeans(X, 5, width=width, init="random").labels
    space = KernelSpace.spanned_by(X, labels, width)
    means = cluster_means(space.coordinates(X), labels, 5)
    assert_array_equal(nearest_center(space.coordinates(X), means), labels)

    def similarity(A, B):
        return np.exp(-naive.squared_distances(A, B) / (2 * width**2))

    members = [X[labels == j] for j in range(5)]
    by_definition = [similarity(m, m).mean() - 2 * similarity(new, m).mean(axis=1) for m in members]
    assert_array_equal(nearest_center(space.coordinates(new), means), np.argmin(by_definition, 0))


def test_two_thousand_rows_separate_too():
    X, truth = rings(2000, 0.4, 0.06, 0)
    assert same_partition(fit_kernel_kmeans(X, 2).labels, truth)


@pytest.mark.parametrize("seed", range(5))
def test_the_linear_kernel_is_lloyd(seed):
    X = blobs(200, 3, 4, seed) + 1e6
    kernel, plain = fit_kernel_kmeans(X, 5, "linear", init=X[:5]), fit_kmeans(X, 5, init=X[:5])
    assert_array_equal([step.labels for step in kernel.steps], replay_labels(X, plain.steps)[::2])
    assert kernel.inertia == approx(plain.inertia)
    assert_array_equal(fit_kernel_kmeans(X, 5, "linear").labels, fit_kmeans(X, 5).labels)


def test_the_linear_kernel_keeps_a_tied_label():
    fit = fit_kernel_kmeans(column(0, 1, 2, 3), 2, "linear", init=column(0, 1.1))
    assert_array_equal(fit.labels, [0, 1, 1, 1])


def test_the_inertia_falls_to_that_of_the_gram_matrix():
    X = unit_square()
    fit = fit_kernel_kmeans(X, 4, width=0.3, init="random")
    gram = np.exp(-naive.squared_distances(X, X) / (2 * 0.3**2))
    blocks = [gram[np.ix_(fit.labels == j, fit.labels == j)] for j in range(4)]
    assert fit.inertia == approx(sum(block.trace() - block.sum() / len(block) for block in blocks))
    assert (np.diff([step.inertia for step in fit.steps]) <= 0).all()
    assert fit.converged


def test_the_default_width_scales_with_the_data():
    assert default_kernel_width(7 * unit_square()) == approx(
        7 * default_kernel_width(unit_square())
    )


def test_the_row_limit_is_stated():
    with pytest.raises(ValueError, match=f"{KERNEL_ROW_LIMIT:,} rows"):
        fit_kernel_kmeans(np.arange(KERNEL_ROW_LIMIT + 1), 2)
