"""What every method must do. A new one is tested as soon as it is in the list."""

import io
import runpy
import sys
from dataclasses import fields, replace
from functools import cache
from html import escape

import numpy as np
import openpyxl
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.metrics import adjusted_rand_score, silhouette_samples

from algorithms import initial_centers
from softmeans import results
from softmeans.charts.palette import Legend
from softmeans.charts.view import make_view
from softmeans.documents.report import report
from softmeans.results import METHODS, Method
from softmeans.results.labelling import added_column_count
from softmeans.results.saving import can_stand_alone, from_bytes, to_bytes
from softmeans.tables import (
    Recipe,
    default_recipe,
    generate,
    load_example,
    prepare,
    table_from_frame,
)
from softmeans.ui.widgets.method import SETTINGS

pytestmark = pytest.mark.parametrize("name", METHODS)

BLOBS = generate("unequal-sizes", 600, 3, 0.5)
SMALL_TABLES = {
    "five rows": ({"a": [1, 2, 3, 8, 9], "b": [5, 3, 4, 1, 0]}, 2),
    "one column": ({"a": [1.5, 2, 2.5, 8, 9, 9.5]}, 2),
    "a constant column": ({"a": [1, 2, 3, 8, 9], "b": [7] * 5}, 2),
    "as many clusters as distinct rows": ({"a": [1, 1, 1, 4, 4]}, 2),
    "nothing but a constant": ({"a": [7] * 5}, 1),
    "one row": ({"a": [1], "b": [2]}, 1),
}


def analysed(name, prepared, k):
    """A method that takes centres gets the rows that are furthest apart."""
    centers = None
    if "centers" in METHODS[name].settings:
        centers = tuple(map(tuple, initial_centers(prepared.X, k, "farthest").tolist()))
    return results.cluster(prepared, Method(name, k, centers=centers))


@cache
def on_blobs(name):
    return analysed(name, prepare(BLOBS, default_recipe(BLOBS)), 3)


@cache
def on_penguins(name):
    table = load_example("penguins")
    return analysed(name, prepare(table, default_recipe(table)), 3)


def test_it_finds_plain_groups_and_numbers_them_by_size(name):
    result = on_blobs(name)
    assert adjusted_rand_score(BLOBS.frame["group"], result.labels) == 1
    assert result.sizes.tolist() == sorted(result.sizes, reverse=True)
    means = [result.prepared.X[result.labels == j].mean(axis=0) for j in range(3)]
    assert_allclose(result.fit.centers, means, atol=0.05)
    assert_allclose(result.silhouette, silhouette_samples(result.prepared.X, result.labels), 1e-6)


def test_memberships_add_up_and_side_with_the_labels(name):
    result = on_penguins(name)
    placed = result.labels >= 0
    assert np.flatnonzero(~placed).tolist() == [3, 271]
    assert np.isnan(result.memberships[~placed]).all()
    assert_allclose(result.memberships[placed].sum(axis=1), 1)
    assert_array_equal(result.memberships[placed].argmax(axis=1), result.labels[placed])


def test_its_own_table_assigned_again_gets_the_same_answer(name):
    result = on_penguins(name)
    table = result.prepared.table
    assert_array_equal(result.assign(table.frame[::-1]), result.labels[::-1])
    expected = results.label_rows(result).frame.drop(columns="silhouette")
    assert results.assign_rows(result, table).frame.equals(expected)


def test_it_reopens_as_it_was_saved_with_nothing_refitted(name, tmp_path, monkeypatch):
    result = on_penguins(name).named(["Small"])
    result.save(tmp_path / "a.softmeans")
    assert "natural" in result.headline
    monkeypatch.setitem(METHODS, name, replace(METHODS[name], fit=None))
    monkeypatch.setattr("softmeans.results.analysis.verdict_on", None)
    back = results.load(tmp_path / "a.softmeans")
    assert results.to_csv(results.label_rows(back)) == results.to_csv(results.label_rows(result))
    assert (back.headline, back.notes, back.method) == (
        result.headline,
        result.notes,
        result.method,
    )
    assert results.describe(back) == results.describe(result)
    assert_array_equal(back.assign(result.prepared.table.frame[::-1]), result.labels[::-1])


def test_its_clusters_can_be_split_merged_saved_and_assigned(name):
    result = on_penguins(name)
    edited = results.merged(results.split(result, 0), 0, 1)
    assert edited.k == result.k
    assert edited.sizes.tolist() == sorted(edited.sizes, reverse=True)
    back = from_bytes(to_bytes(edited), "edited")
    for analysis in (edited, back):
        assert_array_equal(analysis.assign(result.prepared.table.frame), edited.labels)
        assert_allclose(analysis.memberships[edited.labels >= 0].sum(axis=1), 1)
    assert can_stand_alone(edited.fit.model) == can_stand_alone(result.fit.model)


def test_real_clusters_are_stable(name):
    assert (results.overlaps(on_blobs(name)) > 0.9).all()


def test_results_has_a_control_for_each_of_its_settings(name):
    assert set(METHODS[name].settings) <= SETTINGS.keys() <= {f.name for f in fields(Method)}


def test_its_script_gives_the_same_clusters_with_or_without_a_refit(name, tmp_path, monkeypatch):
    result = on_penguins(name)
    named = result.named(["a", "b"])
    monkeypatch.chdir(tmp_path)
    (tmp_path / "script.py").write_text(results.script(named), encoding="utf-8")
    expected = {(): named.score(result.prepared.table), ("--refit",): results.label_rows(result)}
    for flags, labelled in expected.items():
        monkeypatch.setattr(sys, "argv", ["script.py", *flags])
        assert runpy.run_path("script.py")["output"].read_bytes() == results.to_csv(labelled)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("case", SMALL_TABLES)
def test_the_least_that_a_table_can_be_gives_every_result(name, case):
    columns, k = SMALL_TABLES[case]
    table = table_from_frame(pd.DataFrame(columns), case)
    result = analysed(name, prepare(table, Recipe(tuple(columns))), k)

    assert np.isfinite(result.memberships).all()
    assert np.isfinite(results.profile(result)).all(axis=None)
    assert np.isfinite(results.centers_table(result)[list(columns)]).all(axis=None)
    assert len(results.describe(result)) == result.k
    assert len(results.doubtful_rows(result, 0, count=9)) == result.sizes[0]
    for with_rows in (False, True):
        page = report(make_view(result.prepared), result, Legend.plain(result.k), (), with_rows)
        assert escape(result.finding.sentence) in page
    back = from_bytes(to_bytes(result), case)
    assert_array_equal(back.assign(table), result.labels)
    labelled, n = results.label_rows(result), len(table.frame)
    assert labelled.frame.shape[1] == len(columns) + added_column_count(result)
    assert pd.read_csv(io.BytesIO(results.to_csv(labelled)))["cluster"].count() == n
    assert openpyxl.load_workbook(io.BytesIO(results.to_xlsx(labelled))).active.max_row == n + 1
