import pytest

from softmeans.tables import EXAMPLES, advise, default_recipe, load_example, prepare

SHAPE_OF_X = {"faithful": (272, 2), "penguins": (342, 4), "iris": (150, 4), "wine": (178, 13)}


@pytest.mark.parametrize("key", EXAMPLES)
def test_an_example_is_ready_to_cluster_as_it_comes(key):
    table = load_example(key)
    prepared = prepare(table, default_recipe(table))
    assert table.name == EXAMPLES[key].title
    assert prepared.X.shape == SHAPE_OF_X[key]
    assert advise(prepared) == ()


def test_the_year_a_penguin_was_seen_is_not_a_measurement():
    assert "year" in load_example("penguins").excluded
