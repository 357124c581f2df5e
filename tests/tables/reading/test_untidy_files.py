"""Tables as people save them, each of which must read as `expected.json` says."""

import json
from pathlib import Path

import pandas as pd
import pytest

from softmeans.tables.reading import read_table
from softmeans.tables.table import Dialect, TableError

FOLDER = Path(__file__).parents[2] / "data" / "untidy"
EXPECTED = json.loads((FOLDER / "expected.json").read_text(encoding="utf-8"))["files"]
READABLE = [name for name in EXPECTED if "rows" in EXPECTED[name]]
LEGACY = "cyrillic_1251.csv"
REFUSALS = {
    "one_long_row.csv": "5 cells on line 10",
    "header_only.csv": "no data rows",
    "no_numbers.csv": "No column is numeric",
    "ambiguous_commas.csv": "can be read two ways",
}


def load(name, dialect=None):
    return read_table((FOLDER / name).read_bytes(), name, dialect or Dialect())


@pytest.mark.parametrize("name", READABLE)
def test_rows_and_default_features(name):
    table, means = load(name), EXPECTED[name]["feature_means"]
    assert len(table.frame) == len(table.original) == EXPECTED[name]["rows"]
    assert table.frame[table.features].mean().tolist() == pytest.approx([*means.values()], abs=1e-6)
    assert not table.frame[EXPECTED[name].get("no_gaps_in", [])].isna().any(axis=None)
    assert list(table.original) == list(table.frame)
    if "1" not in means:
        assert table.features == list(means)


@pytest.mark.parametrize("name", [name for name in EXPECTED if name not in (*READABLE, LEGACY)])
def test_refusals_name_the_cause(name):
    with pytest.raises(TableError, match=REFUSALS[name]):
        load(name)


@pytest.mark.parametrize("name", READABLE)
def test_the_reported_dialect_reads_the_same_table(name):
    table = load(name)
    again = load(name, table.dialect)
    pd.testing.assert_frame_equal(again.frame, table.frame)
    assert again.digest == table.digest


@pytest.mark.parametrize(("decimal", "first"), [(",", 7.582), (".", 7582)])
def test_choosing_the_decimal_mark_settles_the_ambiguity(decimal, first):
    with pytest.raises(TableError) as refusal:
        load("ambiguous_commas.csv")
    assert refusal.value.setting == "decimal"
    assert load("ambiguous_commas.csv", Dialect(decimal=decimal)).frame["a"][0] == first


def test_a_european_file_reports_its_dialect_and_keeps_its_cells():
    table = load("european_excel.csv")
    assert table.dialect == Dialect(None, "windows-1252", ";", 1, ",")
    assert table.original.iloc[0].tolist() == ["Zürich", "19.044,63", "0,289", "16"]
    assert table.frame.dtypes.tolist() == ["str", "float64", "float64", "int64"]


def test_postcodes_keep_their_leading_zeros():
    assert load("identifiers.csv").original["zip"][0] == "01104"


@pytest.mark.parametrize(
    ("name", "phrase"),
    [
        ("one_stray_word.csv", "“call back” on line 7"),
        ("total_row.csv", "line 26 (“Total"),
        ("title_rows.csv", "lines 1 and 2 (“Regional survey”)"),
        ("title_rows.csv", "Source: head office"),
        ("units_row.csv", "line 2 (“EUR ratio per year”)"),
        ("missing_markers.csv", "5 missing numbers"),
        ("empty_rows_and_columns.csv", "2 empty columns"),
        ("money_and_percent.csv", "without their “%”"),
        ("repeated_names.csv", "“value (2)”"),
        ("workbook.xlsx", "the sheet “figures”"),
    ],
)
def test_notes_say_what_was_done(name, phrase):
    assert phrase in " ".join(load(name).notes)


def test_a_file_that_is_not_unicode_says_so_and_follows_the_language():
    assert "not Unicode" in " ".join(load(LEGACY).notes)
    table = read_table((FOLDER / LEGACY).read_bytes(), LEGACY, legacy="windows-1251")
    assert table.alternatives.legacy_words == tuple(table.frame) == ("возраст", "доход")
