import numpy as np
import pytest
from numpy.testing import assert_array_equal
from pytest import approx

from algorithms import (
    KERNEL_ROW_LIMIT,
    default_kernel_width,
    fit_kernel_kmeans,
    fit_kmeans,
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
def test_the_default_separates_rings_at_any_scale(n, ratio, noise):
    separated = 0
    for seed in range(20):
        X, truth = rings(n, ratio, noise, seed)
        fit = fit_kernel_kmeans(X * 10.0 ** (seed - 10), 2, seed=seed)
        separated += same_partition(fit.labels, truth)
    assert separated >= 19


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
