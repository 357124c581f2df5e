"""Each sheet, checked as a student would: from the numbers that it prints."""

import re
from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose

from algorithms import fit_kmeans, fit_mixture
from softmeans.charts.arithmetic.em import em_worked
from softmeans.charts.arithmetic.lloyd import lloyd_worked, tallies
from softmeans.charts.arithmetic.sheet import from_log
from softmeans.charts.arithmetic.temperature import temperature_worked
from softmeans.charts.view import make_view
from softmeans.results import Method
from softmeans.results.methods.mixture import run_em
from softmeans.tables import default_recipe, load_example, prepare

ROW = 23


def view_of(name):
    table = load_example(name)
    return make_view(prepare(table, default_recipe(table)))


def numbers(text):
    found = re.findall(r"−?\d[\d,]*\.?\d*(?:e−?\d+)?(?<!,)", re.sub(r"\(\d+ more\)", "", text))
    return np.array([float(n.replace("−", "-").replace(",", "")) for n in found])


def columns(block):
    return [
        np.array([*map(numbers, cells)]).squeeze() for _, *cells in zip(*block.table, strict=True)
    ]


def close(found, expected):
    assert_allclose(found, expected, rtol=4e-3, atol=2e-3)


@pytest.mark.parametrize("name", ["faithful", "wine"])
def test_lloyd(name):
    view = view_of(name)
    X = view.prepared.X
    fit = fit_kmeans(X, 3, init=X[:3])
    _, assign, update = lloyd_worked(view, fit, tallies(X, fit), [0, 0, 1], ROW).sheets
    _, sizes, sums, means, parts = columns(update[0])
    assert sizes.sum() == len(X)
    close(sums / sizes[:, None], means)
    close(numbers(update[0].lines[0]), [*parts, fit.steps[1].inertia])
    _, terms, distances, responsibilities = columns(assign[1])
    close((terms[:, :4] ** 2).sum(axis=1) + terms[:, 4:].sum(axis=1), distances)
    close(distances, ((X[ROW] - X[:3]) ** 2).sum(axis=1))
    assert responsibilities.tolist() == (distances == distances.min()).tolist()


def test_temperature():
    view = view_of("faithful")
    path = np.tile(view.prepared.X[:2], (2, 1, 1))
    hard, soft = temperature_worked(view, np.array([0, 0.7]), path, ROW).sheets
    _, means, _, distances = columns(soft[0])
    close(((numbers(soft[0].title)[1:] - means) ** 2).sum(axis=1), distances)
    _, exponents, terms, shares = columns(soft[1])
    close(exponents, -distances / 1.4)
    close(terms, np.exp(exponents))
    close(shares / 100, terms / terms.sum())
    assert sorted(columns(hard[1])[2]) == [0, 100]


def test_em_in_two_columns():
    view = view_of("faithful")
    fit = fit_mixture(view.prepared.X, 2, init=view.prepared.X[:2])
    *_, e_step, m_step = em_worked(view, fit, [0, 0, 1, 1, 2], ROW).sheets
    _, weights, means, variances, covariance = columns(e_step[0])
    _, distances, volumes, joint, shares = columns(e_step[1])
    (dx, dy), (a, b) = (numbers(e_step[1].title)[1:] - means).T, variances.T
    determinant = a * b - covariance**2
    close(distances, (b * dx**2 - 2 * covariance * dx * dy + a * dy**2) / determinant)
    close(volumes, 2 * np.pi * np.sqrt(determinant))
    close(joint, weights * np.exp(-distances / 2) / volumes)
    close(shares / 100, joint / joint.sum())
    _, sizes, weights, sums, means, *_ = columns(m_step[0])
    close(sizes / 272, weights)
    close(sums / sizes[:, None], means)
    close(columns(m_step[1])[1], shares / 100)


def test_em_with_categories_and_a_gap_gives_the_fits_own_responsibilities():
    table = load_example("penguins")
    recipe = replace(default_recipe(table), columns=(*table.features, "sex", "island"))
    view = make_view(prepare(table, recipe))
    fit = run_em(view.prepared, Method("mixture", 3), None)
    last = len(fit.steps) - 1
    for row in (3, 8, 300):  # with no measurements, with no sex, and with all
        block = em_worked(view, fit, [last, last], row).sheets[1][1]
        close(columns(block)[-1] / 100, fit.responsibilities[row])


def test_a_density_too_small_for_a_float_is_still_written():
    assert from_log(np.log(2.5) - 1000 * np.log(10)) == "2.500e−1000"
