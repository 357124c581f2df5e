import numpy as np
import pandas as pd
import pytest

from softmeans.charts.palette import Legend, rgb
from softmeans.charts.view import MOST_DOTS, make_view, rows_to_draw
from softmeans.tables import Recipe, default_recipe, load_example, prepare, table_from_frame


@pytest.fixture(scope="module")
def penguins():
    table = load_example("penguins")
    return prepare(table, default_recipe(table))


def test_two_chosen_columns_are_drawn_in_the_users_units(penguins):
    view = make_view(penguins, (3, 0))
    expected = penguins.table.frame[["body_mass_g", "bill_length_mm"]].dropna()
    np.testing.assert_allclose(view.dots, expected)


def test_principal_components_agree_with_scikit_learn(penguins):
    from sklearn.decomposition import PCA

    pca, view = PCA(2).fit(penguins.X), make_view(penguins)
    np.testing.assert_allclose(np.abs(view.dots), np.abs(pca.transform(penguins.X)), atol=1e-9)
    assert f"{pca.explained_variance_ratio_.sum():.0%}" in view.note


@pytest.mark.parametrize("pair", [None, (1, 2)])
def test_a_lifted_point_lands_under_the_pointer_and_keeps_what_is_hidden(penguins, pair):
    view, centre = make_view(penguins, pair), penguins.X[7]
    moved = view.lift(view.dots[200], centre)
    np.testing.assert_allclose(view.project(moved), view.dots[200])
    hidden = np.linalg.svd(view.basis)[0][:, 2:]
    np.testing.assert_allclose(moved @ hidden, centre @ hidden, atol=1e-12)


def test_a_logged_axis_is_labelled_in_the_users_units():
    frame = pd.DataFrame({"spend": np.geomspace(1, 1e5, 50), "age": np.arange(50.0)})
    view = make_view(prepare(table_from_frame(frame, ""), Recipe(("spend", "age"), log=("spend",))))
    xaxis = view.layout["xaxis"]
    assert xaxis["ticktext"] == ["1", "10", "100", "1,000", "10,000", "100,000"]
    assert xaxis["tickvals"][-1] == pytest.approx(view.dots[-1, 0])


def test_a_hover_gives_the_tables_row_number_and_the_memberships(penguins):
    view = make_view(penguins)
    cloud = view.cloud([np.tile([0.25, 0.75], (len(view.sample), 1))], Legend.plain(2))
    assert cloud.rows[:4].tolist() == [1, 2, 3, 5]  # row 4 has no measurements
    assert (cloud.members[0, 0].tolist(), cloud.shares[0, 0].tolist()) == ([1, 0], [75, 25])
    np.testing.assert_allclose(
        cloud.colors[0, 0], [0.25, 0.75] @ rgb(Legend.plain(2).colors), atol=0.5
    )


def test_the_sample_of_a_large_table_keeps_a_small_cluster():
    X = np.random.default_rng(0).normal(size=(200_000, 3))
    X[1000:1010] = X[1000:1010] / 10 + 7
    sample = rows_to_draw(X)
    assert len(set(sample)) == MOST_DOTS
    assert set(range(1000, 1010)) <= set(sample)
    assert np.array_equal(sample, rows_to_draw(X))
