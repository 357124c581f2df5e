import numpy as np
import pytest

from softmeans.tables import Recipe, default_recipe, prepare


def with_gaps(rng, share, rows=1000):
    values = rng.normal(size=rows)
    values[rng.permutation(rows)[: round(share * rows)]] = np.nan
    return values


def test_a_recipe_is_hashable_and_its_repr_is_python(table_of, rng):
    recipe = default_recipe(table_of(**{"it's": [-999, -999, *rng.normal(size=30)]}))
    assert recipe.codes
    assert {eval(repr(recipe))} == {recipe}


def test_a_few_gaps_cost_their_rows(table_of, rng):
    table = table_of(a=with_gaps(rng, 0.05), b=with_gaps(rng, 0))
    assert default_recipe(table) == Recipe(("a", "b"), "standard", missing="drop")


def test_a_sparse_column_starts_switched_off_and_says_so(table_of, rng):
    table = table_of(a=with_gaps(rng, 0), b=with_gaps(rng, 0), c=with_gaps(rng, 0.7))
    prepared = prepare(table, default_recipe(table))
    assert prepared.X.shape == (1000, 2)
    assert prepared.notes == ("“c” is switched off: it has no value in 70% of the rows.",)


def test_a_sparse_column_stays_when_there_is_no_other(table_of, rng):
    table = table_of(a=with_gaps(rng, 0.7))
    assert prepare(table, default_recipe(table)).X.shape == (300, 1)


@pytest.mark.parametrize(("columns", "share"), [(20, 0.02), (5, 0.2)])
def test_scattered_gaps_are_filled_when_they_would_cost_many_rows(table_of, rng, columns, share):
    table = table_of(**{f"x{j}": with_gaps(rng, share) for j in range(columns)})
    assert default_recipe(table).missing == "median"


@pytest.mark.parametrize("code", [-999, -200, -9999, 99999])
def test_an_unmistakable_code_is_a_gap_from_the_start(table_of, rng, code):
    table = table_of(a=[code] * 4 + [*rng.uniform(5, 1500, 96)])
    prepared = prepare(table, default_recipe(table))
    assert prepared.rows.tolist() == list(range(4, 100))
    assert any("as missing in 4 cells of “a”" in note for note in prepared.notes)


def test_a_real_value_that_looks_like_a_code_is_kept(table_of, rng):
    table = table_of(balance=[-200, -200, *rng.uniform(-190, 900, 98)])
    assert default_recipe(table).codes == ()
