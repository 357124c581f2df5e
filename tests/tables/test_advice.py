from dataclasses import replace

import numpy as np
import pytest

from softmeans.tables import Recipe, advise, prepare, remedies


def only_advice(table, **settings):
    """The one piece of advice on a table, after checking that taking it settles the matter."""
    recipe = Recipe(tuple(table.features), **settings)
    (advice,) = advise(prepare(table, recipe))
    assert advise(prepare(table, advice.recipe)) == ()
    assert all(undo.recipe == recipe for undo in remedies(advice.recipe))
    return advice


@pytest.mark.parametrize(("code", "times"), [(-999, 1), (-200, 30), (-1, 5), (999, 3)])
def test_a_probable_code(table_of, rng, code, times):
    advice = only_advice(table_of(age=[code] * times + [*rng.integers(18, 90, 200)]))
    assert advice.recipe.codes == (("age", code),)
    assert len(remedies(advice.recipe)) == 1


def test_one_advice_covers_all_skewed_columns(table_of, rng):
    spend, visits = rng.lognormal(5, 1.3, (2, 400))
    table = table_of(spend=spend, visits=(visits // 100), height=rng.normal(170, 9, 400))
    advice = only_advice(table)
    assert advice.recipe.log == ("spend", "visits")
    assert len(remedies(advice.recipe)) == 1


def test_a_slip_of_the_keyboard_is_wild_and_not_a_skew(table_of, rng):
    table = table_of(height=[17_200, *rng.normal(170, 9, 60)])
    advice = only_advice(table)
    assert "17,200" in advice.text
    assert len(remedies(advice.recipe)) == 1
    prepared = prepare(table, advice.recipe)
    assert prepared.left_out[0] == "a wild value in “height”"
    assert prepared.rows.tolist() == list(range(1, 61))


@pytest.mark.parametrize("missing", ["drop", "median"])
def test_a_sparse_column(table_of, rng, missing):
    table = table_of(a=rng.normal(size=100), b=[*rng.normal(size=30), *[np.nan] * 70])
    assert only_advice(table, missing=missing).recipe.columns == ("a",)


def test_scattered_gaps(table_of, rng):
    values = np.where(rng.random((8, 300)) < 0.08, np.nan, rng.normal(size=(8, 300)))
    assert only_advice(table_of(**dict(zip("abcdefgh", values, strict=True)))).recipe.missing == (
        "keep"
    )


def test_ordinary_columns_raise_no_alarm(table_of, rng):
    table = table_of(
        rating=rng.integers(1, 6, 500),
        vote=rng.integers(-1, 2, 500),
        change=rng.integers(-1, 12, 500),
        percent=rng.integers(0, 100, 500),
        rare_flag=(rng.random(500) < 0.02).astype(int),
        small_far_group=rng.normal(size=500) + 60 * (np.arange(500) < 20),
    )
    assert advise(prepare(table, Recipe(tuple(table.features)))) == ()


def test_a_remedy_for_a_column_that_is_switched_off_is_not_listed():
    recipe = Recipe(("a", "b"), log=("b",), codes=(("b", -9.0),), trim=("b",))
    assert len(remedies(recipe)) == 3
    assert remedies(replace(recipe, columns=("a",))) == ()
