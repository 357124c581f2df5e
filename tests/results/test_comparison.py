import pytest

from softmeans.results import compare, label_columns
from softmeans.tables import Recipe, default_recipe, generate, load_example


def test_the_likeliest_labels_come_first():
    table = load_example("penguins")
    assert label_columns(table, default_recipe(table)) == ["species", "island", "sex", "year"]


def test_columns_that_were_clustered_or_never_vary_are_no_labels():
    assert label_columns(load_example("faithful"), Recipe(("waiting",))) == []
    assert label_columns(load_example("iris"), Recipe(("Species",))) == []
    assert label_columns(generate("uniform"), Recipe(("x", "y"))) == []


def test_the_mixture_finds_the_species(penguins):
    crossed, agreement = compare(penguins.named(["Same", "Same", ""]), "species")
    assert crossed.index.tolist() == ["1: Same", "2: Same", "Cluster 3"]
    assert crossed.sum().to_dict() == {"Adelie": 151, "Chinstrap": 68, "Gentoo": 123}
    assert agreement > 0.9


def test_rows_with_no_known_label_take_no_part(clustered):
    result = clustered("x,kind\n1.1,a\n1.2,a\n1.4,\n9.1,b\n9.3,b\n", 2)
    crossed, agreement = compare(result, "kind")
    assert crossed.to_numpy().tolist() == [[2, 0], [0, 2]]
    assert agreement == pytest.approx(1)
