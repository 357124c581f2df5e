import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from algorithms import (
    anneal,
    count_distinct_rows,
    fit_kernel_kmeans,
    fit_kmeans,
    fit_mixture,
    fit_soft_kmeans,
    gap_statistic,
    inertia,
    silhouette,
    soft_assign,
    sweep_kmeans,
    warm_up,
)
from algorithms.engine.kernels import em_steps, half_steps, nearest, pairs, plus_plus, transfers
from algorithms.kmeans import lloyd
from tests.algorithms.cases import (
    blobs,
    column,
    three_blobs,
    unit_square,
)

ANSWERS = {
    "kmeans": lambda X, k: fit_kmeans(X, k).labels,
    "mixture": lambda X, k: fit_mixture(X, k).responsibilities,
    "soft": lambda X, k: fit_soft_kmeans(X, k, 0.0).responsibilities,
    "kernel": lambda X, k: fit_kernel_kmeans(X, k).labels,
    "sweep": lambda X, k: sweep_kmeans(X, k).fits[-1].labels,
    "gap": lambda X, k: gap_statistic(X, k, n_refs=4).gap,
    "silhouette": lambda X, k: silhouette(X, fit_kmeans(X, k + (k == 1)).labels),
}
each_answer = pytest.mark.parametrize("answer", ANSWERS.values(), ids=ANSWERS)


def read_only(X):
    X.setflags(write=False)
    return X


@each_answer
@pytest.mark.parametrize(
    ("X", "k", "cause"),
    [
        (column(0, 1, np.nan), 2, "NaN"),
        (column(0, 1, -np.inf), 2, "infinity"),
        (column(0, 1, 1e200), 2, "too large"),
        (np.empty((0, 2)), 2, "empty"),
        (np.zeros((3, 2, 2)), 2, "dimensions"),
        ([["a"], ["b"]], 2, "numbers"),
        (column(0, 1, 2), 0, "at least 1"),
        (column(0, 1, 2), 1.5, "whole number"),
    ],
)
def test_bad_data_is_refused_by_its_cause(answer, X, k, cause):
    with pytest.raises(ValueError, match=cause):
        answer(X, k)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda X: fit_kmeans(X, 2, init="best"), "init must be one of"),
        (lambda X: fit_kmeans(X, 2, init=X[:3]), "shape"),
        (lambda X: fit_kmeans(X, 2, n_init=0), "n_init"),
        (lambda X: fit_kmeans(X, 2, max_iter=0), "max_iter"),
        (lambda X: fit_mixture(X, 2, "round"), "covariance"),
        (lambda X: fit_mixture(X, 2, init=[0, 1]), "one label for each"),
        (lambda X: fit_mixture(X, 2, init=np.arange(500)), "from 0 to 1"),
        (lambda X: fit_mixture(X, 2, tol=-1), "tol"),
        (lambda X: soft_assign(X, X[:2], -1), "variance"),
        (lambda X: soft_assign(X, X[:2], np.nan), "variance"),
        (lambda X: soft_assign(X, X[:2], 1, [1, -1]), "weights"),
        (lambda X: anneal(X, 2, [1, -1]), "variance"),
        (lambda X: fit_kernel_kmeans(X, 2, "cubic"), "kernel"),
        (lambda X: fit_kernel_kmeans(X, 2, width=0), "width"),
        (lambda X: gap_statistic(X, 3, reference="ball"), "reference"),
        (lambda X: silhouette(X, [0, 1]), "one label for each"),
        (lambda X: inertia(X, X[:2], np.full(500, 2)), "from 0 to 1"),
    ],
)
def test_bad_arguments_are_refused_by_name(call, cause):
    with pytest.raises(ValueError, match=cause):
        call(unit_square())


@pytest.mark.parametrize("fit", [fit_kmeans, fit_mixture, fit_kernel_kmeans])
def test_too_few_distinct_rows_are_counted(fit):
    with pytest.raises(ValueError, match="3 distinct rows"):
        fit(np.eye(3).repeat(4, axis=0), 4)


def test_distinct_rows_are_counted_only_as_far_as_asked():
    X = column(*[0.0, -0.0] * 500, 1, 2)
    assert [count_distinct_rows(X, up_to) for up_to in (2, 3, 50)] == [2, 3, 3]


@each_answer
@pytest.mark.parametrize(
    "convert",
    [lambda X: X.astype(int), np.float32, np.asfortranarray, read_only, pd.DataFrame],
    ids=["integer", "float32", "fortran", "read-only", "frame"],
)
def test_the_container_changes_nothing_and_is_not_changed(answer, convert):
    X = (100 * three_blobs()[:120]).round()
    given = convert(X.copy())
    assert_array_equal(answer(given, 3), answer(X, 3))
    assert_array_equal(given, X)


@each_answer
@pytest.mark.parametrize(("scale", "shift"), [(1e-9, 0), (1e9, 0), (1, 1e6)])
def test_scale_and_offset_change_nothing(answer, scale, shift):
    X = blobs(200, 3, 4)
    assert_allclose(answer(X * scale + shift, 5), answer(X, 5), atol=1e-6)


@each_answer
@pytest.mark.parametrize(
    ("X", "k"),
    [
        (np.c_[blobs(50, 2, 2), np.full(50, 0.1)], 2),
        (blobs(50, 1, 2).repeat(2, axis=1), 2),
        (blobs(6, 20, 2), 2),
        (blobs(50, 1, 2), 3),
        (blobs(50, 2, 2), 1),
        (np.eye(3).repeat(4, axis=0), 3),
    ],
    ids=["constant column", "identical columns", "wide", "one column", "one cluster", "repeats"],
)
@pytest.mark.filterwarnings("error")
def test_awkward_tables_give_finite_answers(answer, X, k):
    assert np.isfinite(answer(X, k)).all()


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("n", [1, 5])
def test_a_single_point_is_one_cluster(n):
    X = np.full((n, 2), 0.1)
    assert fit_kmeans(X, 1).inertia == 0
    assert np.isfinite(fit_mixture(X, 1).bic)
    assert gap_statistic(X, 3).k == 1


def test_warming_up_leaves_nothing_to_compile():
    warm_up()
    for answer in ANSWERS.values():
        answer(read_only(np.asfortranarray(three_blobs())), 3)
    modules = lloyd, em_steps, half_steps, nearest, pairs, plus_plus, transfers
    everything = [item for module in modules for item in vars(module).values()]
    kernels = [item for item in everything if getattr(item, "targetoptions", {}).get("nogil")]
    assert {len(kernel.signatures) for kernel in kernels} == {1}
