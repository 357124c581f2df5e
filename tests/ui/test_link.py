from dataclasses import replace

import pytest

from softmeans.tables import default_recipe, load_example
from softmeans.ui.state.link import from_query, to_query
from softmeans.ui.state.scene import SETTINGS, Scene

PENGUINS = load_example("penguins")


def penguins(_scene):
    return PENGUINS, default_recipe(PENGUINS)


def test_the_default_scene_has_an_empty_address():
    assert to_query(Scene(), penguins) == {}


@pytest.mark.parametrize("name", SETTINGS)
def test_both_ends_of_every_setting_come_back(name):
    allowed = list(SETTINGS[name].metadata["allowed"])
    for value in allowed[:1] + allowed[-1:] if name != "data" else ["faithful", "moons"]:
        scene = Scene().changed(**{name: value})
        assert from_query(to_query(scene, penguins), penguins) == (scene, [])


def test_a_k_that_equals_the_default_survives_data_that_suggests_another():
    scene = Scene().changed(data="faithful").changed(k=Scene().k)
    assert from_query(to_query(scene, penguins), penguins)[0].k == Scene().k


def test_the_preparation_and_placed_centres_come_back():
    columns = ("bill_length_mm", "body_mass_g")
    recipe = replace(default_recipe(PENGUINS), columns=columns, log=columns[1:], scaling="robust")
    scene = Scene(data="penguins", recipe=recipe, k=2, placed=((-1.25, 3e-7), (0.5, 2.0)))
    assert from_query(to_query(scene, penguins), penguins) == (scene, [])


@pytest.mark.parametrize(
    "query",
    [
        {"k": "0"},
        {"k": "three"},
        {"rows": "99999999"},
        {"spread": "nan"},
        {"data": "<script>"},
        {"present": "perhaps"},
        {"placed": "1,2_3"},
        {"placed": "nan,1"},
        {"placed": "1e300,1"},
        {"use": "99"},
        {"use": ""},
        {"scaling": "sideways"},
    ],
)
def test_a_damaged_part_falls_back_with_a_note_and_spares_the_rest(query):
    scene, (note,) = from_query(query | {"seed": "7"}, penguins)
    assert scene == Scene(seed=7)
    assert note.endswith(f"{next(iter(query))}.")


def test_nothing_of_an_upload_goes_into_the_address():
    recipe = replace(default_recipe(PENGUINS), columns=("body_mass_g",))
    query = to_query(Scene().changed(data="upload", recipe=recipe, placed=((1.0,),)), penguins)
    assert query == {"data": "upload"}
    scene, (note,) = from_query(query, penguins)
    assert scene == Scene()
    assert "never kept in a link" in note


@pytest.mark.parametrize(
    "recipe",
    [
        "{",
        "[]",
        '{"cycles": 3}',
        '{"steps": {"filters": [{"column": "absent"}]}}',
        '{"steps": {"grouping": {"key": "sex", "summaries": [{"function": "sum"}]}}}',
    ],
)
def test_a_damaged_recipe_gives_way_to_the_default(recipe):
    scene, (note,) = from_query({"data": "penguins", "recipe": recipe}, penguins)
    assert (scene.recipe, note.endswith("recipe.")) == (None, True)
