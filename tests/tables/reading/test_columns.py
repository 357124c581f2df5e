"""Numbers in their many notations, missing values, dates and text."""

import numpy as np
import pandas as pd
import pytest

from softmeans.tables.table import TableError

NAN = np.nan


@pytest.fixture
def column(read):
    """Read some cells as the column "x" of a tab-separated table."""

    def read_cells(*cells, **dialect):
        rows = "".join(f"{7 * at}\t{cell}\t{at * at}\n" for at, cell in enumerate(cells))
        return read("a\tx\tb\n" + rows, **dialect)

    return read_cells


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1e3", "-2.5E-1", "+4", ".5", "5."], [1000, -0.25, 4, 0.5, 5]),
        (["(1,234.50)", "$(2.00)", "($3)", "-$4", "$-5", "6-"], [-1234.5, -2, -3, -4, -5, -6]),
        (["−1.5", "–2", "3"], [-1.5, -2, 3]),
        (["1'234.5", "12’345’678", "9"], [1234.5, 12345678, 9]),
        (["1,23,456", "12,34,567.5", "999"], [123456, 1234567.5, 999]),
        (["1 234,5", "2\xa0345", "3\u202f456,25"], [1234.5, 2345, 3456.25]),
        (["1.234,5", "2.345", "17"], [1234.5, 2345, 17]),
        (["1,234", "1,234,567"], [1234, 1234567]),
        (["1,234", "0,232"], [1.234, 0.232]),
        (["$1,234", "$5,678"], [1234, 5678]),
        (["12,50 €", "1.200,00 €"], [12.5, 1200]),
        (["CHF 12.50", "CHF 3"], [12.5, 3]),
        (["12.5 %", "-3%"], [12.5, -3]),
        (["12 kg", "3.5kg"], [12, 3.5]),
        (["１２．５", "3"], [12.5, 3]),
        (["'12", " 3\xa0"], [12, 3]),
        (["1.5", "2,5", "3.25"], [1.5, 2.5, 3.25]),
        (["1", "#DIV/0!", "#N/A", "NULL", ".", "2"], [1, NAN, NAN, NAN, NAN, 2]),
        (["$1.50", "$ -", "$2.50"], [1.5, 0, 2.5]),
        (["1", "inf", "-Infinity", "1e999", "2"], [1, NAN, NAN, NAN, 2]),
        (["1", "absent", "2", "absent", "3"], [1, NAN, 2, NAN, 3]),
        (["1", "<0.1", "2", "<0.2", "3"], [1, NAN, 2, NAN, 3]),
        (["1", "10²", "0x1F", *"2345678"], [1, NAN, NAN, 2, 3, 4, 5, 6, 7, 8]),
    ],
)
def test_notations(column, cells, values):
    np.testing.assert_array_equal(column(*cells).frame["x"].to_numpy(float), values)


@pytest.mark.parametrize(
    "cells",
    [
        ["1 kg", "900 g", "2 kg", "50 g"],
        ["A1", "B2", "3", "C4"],
        ["0", "3+", "1", "3+", "2"],
        ["1-2", "3-4", "5-6"],
        ["18.00.00", "19.00.00"],
        ["TRUE", "FALSE", "TRUE"],
        ["None", "Some", "unknown"],
    ],
)
def test_text_stays_text(column, cells):
    table = column(*cells)
    assert table.frame["x"].tolist() == cells
    assert "x" in table.excluded


def test_one_value_in_a_long_column_decides_its_mark(column):
    cells = ["1.234"] * 5000
    cells[2501] = "1.234,5"
    assert column(*cells).frame["x"][0] == 1234


def test_an_ambiguous_column_follows_its_neighbours(read):
    table = read("a\tb\n1.234\t0,5\n2.345\t1,5\n")
    assert table.frame["a"].tolist() == [1234, 2345]
    assert "can be read two ways" in " ".join(table.notes)


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ('a,b\n"1,234",1\n"2,345",5\n', 1234),
        ("a;b\n1,234;1\n2,345;5\n", 1.234),
        ("a;b\n1.234;1\n2.345;5\n", 1.234),
    ],
)
def test_a_customary_reading_is_never_silent(read, text, first):
    table = read(text)
    assert table.frame["a"][0] == first
    assert "can be read two ways" in " ".join(table.notes)


def test_an_ambiguous_column_in_full_width_digits(column):
    with pytest.raises(TableError, match="“1,234” in “x” can be read two ways"):
        column("１,２３４", "５,６７８")


def test_mixed_currencies_are_pointed_out(column):
    assert "nothing was converted" in " ".join(column("$1", "€2", "$3").notes)


def test_long_integers_keep_every_digit(column):
    assert column("9007199254740993", "5").frame["x"][0] == 9007199254740993


@pytest.mark.parametrize(
    "cells",
    [
        ["2024-03-01", "2024-03-25"],
        ["01/03/2024", "25/03/2024"],
        ["3/1/2024", "3/25/2024"],
        ["01.03.2024 00:00", "25.03.2024 00:00"],
        ["1 Mar 2024", "25 Mar 2024"],
    ],
)
def test_dates(column, cells):
    table = column(*cells)
    assert table.frame["x"].tolist() == [pd.Timestamp(2024, 3, 1), pd.Timestamp(2024, 3, 25)]
    assert table.excluded["x"] == "dates or times"


@pytest.mark.parametrize(
    "cells",
    [
        ["01/02/2024", "03/04/2024"],
        ["2:30 pm", "3:45 pm"],
        ["2024-03-01T10:00+01:00", "2024-07-01T10:00+02:00"],
    ],
)
def test_dates_without_one_reading_stay_as_written(column, cells):
    table = column(*cells)
    assert table.frame["x"].tolist() == cells
    assert table.excluded["x"] == "dates or times"
