from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from softmeans.tables import Recipe, Steps, default_recipe, prepare, read_table, remedies


def with_gaps(rng, share, rows=1000):
    values = rng.normal(size=rows)
    values[rng.permutation(rows)[: round(share * rows)]] = np.nan
    return values


def test_a_recipe_is_hashable_and_its_repr_is_python(table_of, rng):
    recipe = default_recipe(table_of(**{"it's": [-999, -999, *rng.normal(size=30)]}))
    assert recipe.codes
    assert {eval(repr(recipe), {"Recipe": Recipe, "Steps": Steps})} == {recipe}


@pytest.mark.parametrize(("columns", "share"), [(2, 0.05), (20, 0.02), (5, 0.2)])
def test_a_gap_costs_no_row_and_stays_a_gap(table_of, rng, columns, share):
    gappy = {f"x{j}": with_gaps(rng, share) for j in range(columns)}
    table = table_of(whole=with_gaps(rng, 0), **gappy)
    prepared = prepare(table, default_recipe(table))
    assert_array_equal(np.isnan(prepared.mixed().numbers), table.frame.isna())


def test_a_sparse_column_starts_switched_off_and_says_so(table_of, rng):
    table = table_of(a=with_gaps(rng, 0), b=with_gaps(rng, 0), c=with_gaps(rng, 0.7))
    prepared = prepare(table, default_recipe(table))
    assert prepared.X.shape == (1000, 2)
    assert prepared.notes == ("“c” is switched off: it has no value in 70% of the rows.",)


def test_a_sparse_column_stays_when_there_is_no_other(table_of, rng):
    table = table_of(a=with_gaps(rng, 0.7))
    assert prepare(table, default_recipe(table)).X.shape == (300, 1)


@pytest.mark.parametrize("code", [-999, -200, -9999, 99999])
def test_an_unmistakable_code_is_a_gap_from_the_start(table_of, rng, code):
    table = table_of(a=[code] * 4 + [*rng.uniform(5, 1500, 96)])
    prepared = prepare(table, default_recipe(table))
    assert prepared.rows.tolist() == list(range(4, 100))
    assert any("as missing in 4 cells of “a”" in note for note in prepared.notes)


def test_a_real_value_that_looks_like_a_code_is_kept(table_of, rng):
    table = table_of(balance=[-200, -200, *rng.uniform(-190, 900, 98)])
    assert default_recipe(table).codes == ()


def test_a_long_tail_is_logged_says_so_and_can_be_undone(table_of, rng):
    table = table_of(spend=rng.lognormal(5, 1.2, 400), height=rng.normal(170, 9, 400))
    recipe = default_recipe(table)
    assert prepare(table, recipe).notes == ("Took the logarithm of “spend”.",)
    assert [undo.recipe.log for undo in remedies(recipe)] == [()]


def test_a_wild_value_keeps_its_row_and_does_not_squash_its_column(table_of, rng):
    table = table_of(height=[17_200, *rng.normal(170, 9, 200)])
    recipe = default_recipe(table)
    prepared = prepare(table, recipe)
    assert prepared.X[1:].std() == pytest.approx(1)
    assert 10 < prepared.X[0, 0] < 25
    assert prepared.notes == ("Pulled in 1 wild value of “height”.",)
    assert [undo.recipe.cap for undo in remedies(recipe)] == [()]


@pytest.mark.parametrize(
    ("header", "row", "columns"),
    [
        ("a,b,colour", "{i}.5,{j}.1,{word}", ("a", "b")),
        ("a,colour", "{i}.5,{word}", ("a", "colour")),
        ("colour,answer", "{word},{answer}", ("colour", "answer")),
        ("name,colour,answer", "no {i},{word},{answer}", ("colour", "answer")),
        ("a,class", "{i}.5,{word}", ("a",)),
    ],
)
def test_categories_count_when_they_are_as_many_as_the_numbers(header, row, columns):
    words, answers = ["red", "green", "blue"], ["Strongly agree", "Disagree"]
    rows = [
        row.format(i=i, j=i * 7 % 11, word=words[i % 3], answer=answers[i % 2]) for i in range(30)
    ]
    table = read_table("\n".join([header, *rows]).encode(), "survey.csv")
    assert len(table.frame) == 30
    assert default_recipe(table).columns == columns


def test_a_flag_is_a_category_and_any_code_can_be_made_one(table_of, rng):
    table = table_of(a=rng.normal(size=60), flag=[0, 1000, 0] * 20, ward=[7, 7, 7, 1, 1, 4] * 10)
    recipe = default_recipe(table)
    assert recipe.categories == ("flag",)
    prepared = prepare(table, replace(recipe, categories=("flag", "ward")))
    assert prepared.names == ("a", "flag = 1000", "ward = 7", "ward = 1", "ward = 4")
    rows = prepared.mixed()
    assert rows.levels == (2, 3)
    assert rows.codes[:6].T.tolist() == [[1, 0, 1, 1, 0, 1], [0, 0, 0, 1, 1, 2]]
