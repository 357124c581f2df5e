import codecs
import csv
import io

import pandas as pd
import pytest

from softmeans.results import Labelled, centers_csv, label_rows, to_csv
from softmeans.tables import Dialect, Table, generate, read_table


def rows_of(data, separator=","):
    assert data.startswith(codecs.BOM_UTF8)
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline=""), delimiter=separator))


def exported(frame, dialect):
    return to_csv(Labelled(Table("test", "", frame, frame, dialect=dialect), frame, pd.DataFrame()))


def test_a_european_file_comes_back_aligned_and_european(european, european_file):
    sent = list(csv.reader(io.StringIO(european_file.decode("cp1252")), delimiter=";"))
    sent[4][0] = "'=1+1"
    header, *rows = back = rows_of(to_csv(label_rows(european, ["a;b", "@c"])), ";")
    assert [row[:5] for row in back] == sent
    assert [row[5] for row in rows] == ["1", "2", "", "1", "2", "", "1", "2", "1"]
    assert [row[6] for row in rows[:3]] == ["a;b", "'@c", ""]
    assert rows[0][header.index("silhouette")].startswith("0,9")


def test_the_centres_use_the_same_dialect(european):
    header, first, _ = rows_of(centers_csv(european.named(["=x", ""])), ";")
    assert header == ["cluster", "name", "rows", "share", "Umsatz", "Anteil", "Saldo"]
    assert first[:3] == ["1", "'=x", "4"]
    assert float(first[6].replace(",", ".")) == pytest.approx(-3.375)


@pytest.mark.parametrize(
    "cell", ["=1+1", "+A1", "-A1", "-1+1", "@SUM(A1)", " =1", "\t=1", "\r=1", "-2\n+A1", "-R$5"]
)
def test_no_cell_or_header_becomes_a_formula(cell):
    frame = pd.DataFrame({cell: [cell], "x": [1]})
    assert rows_of(exported(frame, Dialect())) == [[f"'{cell}", "x"], [f"'{cell}", "1"]]


@pytest.mark.parametrize(
    "cell",
    [
        "-3",
        "+3",
        "-1.234,5",
        "-1e-05",
        "-12%",
        "-$5",
        "-5 €",
        "-1 200",
        "-",
        "007",
        'a "b"\nc',
        "é",
    ],
)
def test_all_other_cells_stay_as_they_were(cell):
    assert rows_of(exported(pd.DataFrame({"a": [cell], "x": [1]}), Dialect()))[1] == [cell, "1"]


@pytest.mark.parametrize(
    ("separator", "decimal", "line"),
    [("\t", ".", "1.5\t2"), ("|", ",", "1,5|2"), (",", ",", '"1,5",2'), (" ", ",", "1,5;2")],
)
def test_separator_and_decimal_mark(separator, decimal, line):
    frame = pd.DataFrame({"a": [1.5], "b": [2]})
    data = exported(frame, Dialect(separator=separator, decimal=decimal))
    assert data.decode().splitlines()[1] == line


def test_a_column_of_mixed_cells():
    frame = pd.DataFrame({"a": [-1.5, 2.0, "=x", None, True], "b": range(5)})
    assert [row[0] for row in rows_of(exported(frame, Dialect()))[1:]] == [
        *("-1.5", "2", "'=x", "", "True")
    ]


def test_a_table_of_several_blocks_reads_back_the_same(clustered):
    result = clustered(generate("blobs", 25_000, 2, columns=20), 2)
    back = read_table(to_csv(label_rows(result, ["", ""])), "back.csv").frame
    pd.testing.assert_frame_equal(back.iloc[:, :21], result.prepared.table.frame)
    assert (back["cluster"] == result.labels + 1).all()
