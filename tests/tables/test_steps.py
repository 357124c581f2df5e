"""Other kinds for columns, fewer rows, and one row for each customer."""

import runpy
import sys
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from softmeans import analyse, results
from softmeans.results.saving import from_bytes, to_bytes
from softmeans.tables import File, Filter, Steps, TableError, default_recipe, prepare, read_table
from softmeans.tables.column_settings import KINDS, settings_of, with_setting
from softmeans.tables.grouping import default_grouping, repeating_identifiers
from softmeans.tables.shaping import shaped
from softmeans.ui.state.link import from_query, to_query
from softmeans.ui.state.scene import Scene


def as_file(frame, **options):
    return File(frame.to_csv(index=False, **options).encode(), "lines.csv")


@pytest.fixture
def lines(rng):
    invoice = rng.integers(150, size=600)
    return pd.DataFrame(
        {
            "InvoiceNo": 5000 + invoice,
            "CustomerID": np.where(invoice == 7, np.nan, 100 + invoice % 40),
            "When": pd.Timestamp("2024-01-01") + pd.to_timedelta(invoice * 50, "h"),
            "Quantity": rng.integers(1, 9, 600),
            "UnitPrice": rng.uniform(1, 9, 600).round(2),
            "Country": np.where(invoice % 2, "UK", "France"),
            "Hour": (rng.normal(size=600) + np.where(invoice % 2, 0, 12)).round() % 24,
            "Size": rng.choice(["S", "M", "L"], 600),
            "Weight": rng.choice(["about 3", "10+", "7"], 600),
        }
    )


@pytest.fixture
def table(lines):
    return read_table(*as_file(lines))


def edited(table, *edits):
    recipe = default_recipe(table)
    for name, setting, value in edits:
        recipe = with_setting(table, recipe, [name], setting, value)
    return recipe


def test_purchase_lines_become_recency_frequency_and_spend(lines, table):
    assert repeating_identifiers(table) == ["CustomerID", "InvoiceNo"]
    steps = Steps(grouping=default_grouping(table, "CustomerID"))
    frame = shaped(table, steps).frame
    groups = lines.assign(spend=lines["Quantity"] * lines["UnitPrice"]).groupby(
        "CustomerID", sort=False
    )
    recency = (lines["When"].max().normalize() - groups["When"].max().dt.normalize()).dt.days
    expected = [recency, groups["InvoiceNo"].nunique(), groups["spend"].sum()]
    assert_allclose(frame[list(default_recipe(table, steps).columns)].T, expected)
    assert frame["CustomerID"].tolist() == [f"{key:.0f}" for key in recency.index]
    assert frame["Country"].tolist() == groups["Country"].first().tolist()


def test_a_table_with_a_row_for_each_customer_is_not_offered_that(lines):
    assert repeating_identifiers(read_table(*as_file(lines.assign(CustomerID=range(600))))) == []


def test_a_filter_leaves_rows_out_and_they_do_not_set_the_scale(lines, table):
    filters = Filter("Country", ("UK",)), Filter("Quantity", low=3)
    prepared = prepare(table, replace(default_recipe(table), steps=Steps(filters=filters)))
    assert_array_equal(prepared.rows, lines.query("Country == 'UK' and Quantity >= 3").index)
    assert_allclose(prepared.X.mean(axis=0), 0, atol=1e-9)
    with pytest.raises(TableError, match="No row passes"):
        prepare(table, replace(prepared.recipe, steps=Steps(filters=(Filter("Hour", low=30),))))


def test_on_a_circle_23_and_0_are_neighbours(lines, table):
    recipe = replace(edited(table, ("Hour", "kind", "circular")), columns=("Hour",))
    found = analyse(prepare(table, recipe))
    assert recipe.cycles == (("Hour", 24),)
    assert pd.crosstab(found.labels, lines["Country"]).min(axis=1).tolist() == [0, 0]
    assert sorted(results.centers_table(found)["Hour"].round() % 24) == [0, 12]
    assert "Hour around 12" in " ".join(results.describe(found))


def test_words_can_be_ordered_or_read_as_numbers(lines, table):
    edits = (
        ("Size", "kind", "ordered"),
        ("Size", "scale", "S < M < L"),
        ("Weight", "kind", "number"),
    )
    frame = shaped(table, edited(table, *edits).steps).frame
    assert_array_equal(frame["Size"], lines["Size"].map({"S": 1, "M": 2, "L": 3}))
    assert_array_equal(frame["Weight"], lines["Weight"].map({"about 3": 3, "10+": 10, "7": 7}))


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("name", ["InvoiceNo", "When", "Quantity", "Size"])
def test_any_kind_is_taken_or_refused_with_a_reason(table, name, kind):
    try:
        recipe = edited(table, (name, "kind", kind))
    except TableError as error:
        assert name in str(error)
        return
    assert settings_of(shaped(table, recipe.steps), recipe, name).kind == kind
    recipe = with_setting(table, recipe, [name], "role", "cluster by")
    found = analyse(prepare(table, recipe), 2, method="kmeans")
    assert_array_equal(found.assign(table), found.labels)


def test_a_column_describes_the_clusters_unless_it_is_ignored(table):
    def sentences(role):
        recipe = replace(edited(table, ("Country", "role", role)), columns=("Hour",))
        return " ".join(results.describe(analyse(prepare(table, recipe), 3, method="kmeans")))

    assert ("Country" in sentences("describe with"), "Country" in sentences("ignore")) == (
        True,
        False,
    )


@pytest.mark.parametrize("grouped", [False, True])
def test_the_steps_reach_a_saved_file_new_rows_a_script_and_a_link(
    lines, table, grouped, tmp_path, monkeypatch
):
    edits = (
        ("Size", "scale", "S < M < L"),
        ("Size", "role", "cluster by"),
        ("Hour", "kind", "circular"),
    )
    recipe = edited(table, *edits)
    steps = replace(recipe.steps, filters=(Filter("When", low=19_740), Filter("Size", high=2)))
    recipe = replace(recipe, steps=steps)
    if grouped:
        recipe = default_recipe(
            table, replace(steps, grouping=default_grouping(table, "CustomerID"))
        )
    found = analyse(prepare(table, recipe), 3)
    back = from_bytes(to_bytes(found), "a")
    assert results.to_csv(results.label_rows(back)) == results.to_csv(results.label_rows(found))
    european = as_file(lines.rename(columns=str.upper), sep=";", decimal=",")
    assert_array_equal(from_bytes(to_bytes(found.scorer), "a").assign(european), found.labels)

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "argv", ["script.py", "--refit"])
    (tmp_path / "lines.csv").write_bytes(as_file(lines).data)
    (tmp_path / "script.py").write_text(results.script(found), encoding="utf-8")
    assert runpy.run_path("script.py")["saved"].labels.tolist() == found.labels.tolist()

    def default_of(_scene):
        return table, default_recipe(table)

    scene, notes = from_query(to_query(Scene(recipe=recipe), default_of), default_of)
    assert (scene.recipe, notes) == (recipe, [])
