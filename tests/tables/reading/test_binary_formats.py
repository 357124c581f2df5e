"""Workbooks and Parquet."""

import io
from datetime import date, datetime, time
from decimal import Decimal

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from softmeans.tables.reading import read_table, sheet_names
from softmeans.tables.table import Dialect, TableError

FIGURES = [["x", "y"], *([at + 0.125, at * at] for at in range(1, 13))]


def parquet(**columns):
    file = io.BytesIO()
    pq.write_table(pa.table(columns), file)
    return file.getvalue()


def test_cells_keep_their_own_types(workbook):
    rows = [
        ["zip", "day", "at", "ok", 2023, 2024],
        ["01104", date(2024, 3, 1), time(9, 30), True, 1.234, "0,5"],
        ["01681", datetime(2024, 3, 2, 8), time(10), False, 2.345, 3],
    ]
    table = read_table(workbook(data=rows), "book.xlsx")
    assert table.frame[table.features].to_dict("list") == {"2023": [1.234, 2.345], "2024": [0.5, 3]}
    assert table.frame["day"][1] == pd.Timestamp(2024, 3, 2, 8)
    assert table.original.iloc[0].tolist()[3:] == [True, 1.234, "0,5"]
    assert table.original["zip"].tolist() == ["01104", "01681"]


def test_floats_come_back_exactly(workbook):
    values = [1e-10, 1.5e20, -0.125, 1.5e-7, 123456.789, 2e100]
    table = read_table(workbook(data=[["x"], *([value] for value in values)]), "book.xlsx")
    assert table.frame["x"].tolist() == values


def test_error_cells_are_missing(workbook):
    def fill(sheet):
        sheet.write_column(0, 0, ["x", 1.5, None, 2.5])
        sheet.write_formula(2, 0, "=1/0", None, "#DIV/0!")

    table = read_table(workbook(data=fill), "book.xlsx")
    np.testing.assert_array_equal(table.frame["x"], [1.5, np.nan, 2.5])
    assert table.original["x"][1] == "#DIV/0!"


def test_the_sheet_with_the_table_is_chosen_and_can_be_changed(workbook):
    data = workbook(empty=[], cover=[["Version", "n"], ["a", 2], ["b", 5]], figures=FIGURES)
    table = read_table(data, "book.xlsx")
    assert table.dialect == Dialect(sheet="figures", header_row=1)
    assert table.sheets == sheet_names(data, "book.xlsx") == ("empty", "cover", "figures")

    cover = read_table(data, "book.xlsx", Dialect(sheet="cover"))
    assert cover.features == ["n"]
    assert cover.digest != table.digest
    for name in ("empty", "absent"):
        with pytest.raises(TableError) as refusal:
            read_table(data, "book.xlsx", Dialect(sheet=name))
        assert refusal.value.setting == "sheet"


def test_a_stray_cell_in_the_far_corner_is_refused_before_loading(workbook):
    def fill(sheet):
        sheet.write_column(0, 0, ["x", 1, 2])
        sheet.write("XFD1048576", "stray")

    with pytest.raises(TableError, match="stray cells"):
        read_table(workbook(data=fill), "book.xlsx")


def test_cut_off_files_are_refused(workbook):
    for data in (workbook(data=FIGURES), parquet(x=[1.5, 2.5])):
        with pytest.raises(TableError, match="cut off"):
            read_table(data[:-30], "table")
        assert sheet_names(data[:-30], "table") == ()


def test_content_decides_and_not_the_name(workbook):
    assert read_table(workbook(data=FIGURES), "table.csv").features == ["x", "y"]
    assert read_table(b"x,y\n1,2\n4,3\n", "table.xlsx").features == ["x", "y"]


def test_parquet_types():
    data = parquet(
        size=pa.array([1.5, np.inf, 2.5], pa.float32()),
        count=pa.array([3, None, 9], pa.uint8()),
        price=[Decimal("1.25"), Decimal("2.50"), None],
        typed=["1.5", "2", "n/a"],
        kind=pa.array(["a", "b", "a"]).dictionary_encode(),
        day=[date(2024, 3, 1)] * 3,
        ok=[True, False, None],
        tags=[[1], [2, 3], None],
        nothing=[None] * 3,
        __index_level_0__=[4, 9, 2**60 + 1],
    )
    table = read_table(data, "table.parquet")
    assert table.features == ["size", "count", "price", "typed"]
    assert table.frame[table.features].mean().tolist() == [2, 6, 1.875, 1.75]
    assert table.frame["kind"].tolist() == ["a", "b", "a"]
    assert table.frame["__index_level_0__"][2] == 2**60 + 1
    assert table.original["count"].tolist() == [3, None, 9]
