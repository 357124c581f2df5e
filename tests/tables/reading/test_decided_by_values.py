"""A label alone never deletes a row or retypes a column, and any row can be put back."""

import numpy as np
import pandas as pd
import pytest

from softmeans.tables import Dialect, TableError, default_recipe, read_table

NAN = np.nan
BODY = "Bern,10.5,3\nGraz,20.5,8\nLyon,31.5,4\nPisa,12.5,9\nGent,25.5,6\n"
TABLE = f"town,income,visits\n{BODY}"


@pytest.mark.parametrize(
    ("last", "rows"),
    [
        ("Total,17.5,2", 6),
        ("Average,17.5,2", 6),
        ("Max,31.5,9", 6),
        ("Average,20.1,6", 5),
        ("合計,100.5,30", 5),
        ("Yhteensä,100.5,30", 5),
        ("Razem,100.5,6", 5),
        ("Total,100.5,30\nMean,20.1,6\nMax,31.5,9", 5),
    ],
)
def test_a_last_row_goes_only_if_the_others_add_up_to_it(read, last, rows):
    assert len(read(f"{TABLE}{last}\n").frame) == rows


def test_subtotals_in_any_language(read):
    assert len(read(f"{TABLE}Razem,100.5,30\n{BODY}Razem,100.5,30\nOgółem,201,60\n").frame) == 10


@pytest.mark.parametrize("mean", [0.3, 1, 3])
def test_small_counts_do_not_add_up_by_chance(read, rng, mean):
    for _ in range(60):
        counts = pd.DataFrame(rng.poisson(mean, (rng.integers(5, 30), rng.integers(1, 6))))
        assert len(read(counts.add_prefix("n").rename("who{}".format).to_csv()).frame) == len(
            counts
        )


def test_a_label_that_only_contains_such_a_word_is_no_hint(read):
    assert (
        len(read("segment,a,b\nHome,2,7\nConsumer,2,1\nHome,5,3\nSummer,5,9\nHome,1,1\n").frame)
        == 5
    )


def test_a_row_that_was_left_out_can_be_put_back(read):
    text = f"{TABLE}Total,100.5,30\n\nSource: a guess\n"
    assert read(text).alternatives.left_out == ((7, "Total 100.5 30"), (9, "Source: a guess"))
    assert read(text, put_back=(7,)).frame["visits"].tolist() == [3, 8, 4, 9, 6, 30]


@pytest.mark.parametrize(("number", "gaps"), [("5", 0), ("NA", 1)])
def test_na_among_words_is_a_gap_only_where_the_numbers_use_it_so(read, number, gaps):
    assert read(f"{TABLE}NA,1.5,{number}\n").frame["town"].isna().sum() == gaps


@pytest.mark.parametrize(("most", "is_code"), [(90, True), (2500, False)])
def test_9999_is_missing_only_far_beyond_the_rest(read, most, is_code):
    values = [*np.linspace(18, most, 40).round(), 9999, 9999]
    assert bool(default_recipe(read(pd.DataFrame({"price": values}).to_csv())).codes) == is_code


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["950k", "1.2m", "3m", "1bn"], [950e3, 1.2e6, 3e6, 1e9]),
        (
            ["1h 23m", "45m", "2 hrs 5 mins", "0 days 00:01:00", "PT30M5S"],
            [4980, 2700, 7500, 60, 1805],
        ),
        (["Rs. 1,200.50", "Rs. 300", "Rs. 2 million"], [1200.5, 300, 2e6]),
        (["12m", "3m", "7m", "8m"], [12, 3, 7, 8]),
        (["25:13", "31:02", "8:30", "DNF"], [1513, 1862, 510, NAN]),
        (["1", "2", "3", "4", "5", "TBC", "dk", "refused"], [1, 2, 3, 4, 5, NAN, NAN, NAN]),
    ],
)
def test_amounts(read, cells, values):
    table = read("x;n\n" + "".join(f"{cell};{i * i}\n" for i, cell in enumerate(cells)))
    np.testing.assert_array_equal(table.frame["x"], values)


@pytest.mark.parametrize(
    "cells", [["12A", "12B", "3K", "4C"], ["851", "851A", "22B3", "844B", "475K", "84", "7"]]
)
def test_codes_are_not_amounts(read, cells):
    table = read("x;n\n" + "".join(f"{cell};{i * i}\n" for i, cell in enumerate(cells)))
    assert table.frame["x"].tolist() == cells


@pytest.mark.parametrize(
    ("words", "ranks"),
    [
        (["Strongly agree", "Somewhat disagree", "Neither agree nor disagree"], [5, 2, 3]),
        (["agree", "DISAGREE", "Don't know", "Strongly Agree"], [3, 2, NAN, 4]),
        (["Very satisfied", "Dissatisfied", "Neutral"], [5, 2, 3]),
        (["Always", "Never", "Often", "Sometimes"], [4, 1, 3, 2]),
        ([*["Agree.", "Disagree"] * 5, "see me"], [*[2, 1] * 5, NAN]),
        (["5 - Great", "1 - Awful", "3 - Fine"], [5, 1, 3]),
    ],
)
def test_ratings_are_numbered_in_their_order(read, words, ranks):
    table = read("a,b\n" + "".join(f"{word},{word}\n" for word in words * 2))
    np.testing.assert_array_equal(table.frame["a"], ranks * 2)
    assert table.original["a"].tolist() == words * 2


@pytest.mark.parametrize("names", ["town,2024,visits", "town,income,1", "town,5,visits"])
def test_one_numeric_name_among_words(read, names):
    assert list(read(f"{names}\n{BODY}").frame) == names.split(",")


def test_the_largest_of_several_tables_is_read_and_the_others_can_be_chosen(read):
    text = f"day,hours\nMon,1.5\nTue,2.5\n\nBy town\n\n{TABLE}\nkind,share\na,.2\nb,.8\n"
    assert read(text).frame.shape == (5, 3)
    assert len(read(text).alternatives.tables) == 3
    assert read(text, table=1).frame.to_dict("list") == {"day": ["Mon", "Tue"], "hours": [1.5, 2.5]}
    assert list(read(text, header_row=14).frame) == ["kind", "share"]
    with pytest.raises(TableError, match="only 3 tables"):
        read(text, table=4)


def test_tables_side_by_side(workbook):
    rows = [["kind", "share", None, "x", "y"], ["a", 0.2, None, 1.5, 7], ["b", 0.8, None, 2.5, 3]]
    data = workbook(data=[*rows, *([None] * 3 + [i + 0.5, i * i] for i in range(6))])
    assert read_table(data, "a.xlsx").original.shape == (8, 2)
    assert read_table(data, "a.xlsx", Dialect(table=1)).original["kind"].tolist() == ["a", "b"]


def test_hidden_rows_are_told_of_and_can_be_left_out(workbook):
    def fill(sheet):
        sheet.write_column(1, 1, ["x", 1.5, 2.5, 7.5, 4.5])
        sheet.set_row(3, options={"hidden": True})

    data = workbook(first=[["a note"]], data=fill)
    assert "hides 1 row, read with the rest" in " ".join(read_table(data, "a.xlsx").notes)
    assert read_table(data, "a.xlsx", Dialect(hidden_rows=False)).frame["x"].tolist() == [
        1.5,
        7.5,
        4.5,
    ]
