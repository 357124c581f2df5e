"""Encodings, separators, quotes and ragged rows."""

import pytest

from softmeans.tables.reading import read_table
from softmeans.tables.table import Dialect, TableError


@pytest.mark.parametrize(
    ("word", "encoding"),
    [
        *((word, "cp1252") for word in ("Zürich", "Málaga", "€", "£", "°C", "µg/m³", "O’Neil")),
        *((word, "utf-8") for word in ("Zürich", "€", "µ°²", "Москва", "東京", "👩‍🔧 ✅")),
        *(("Zürich", form) for form in ("utf-8-sig", "utf-16", "utf-32")),
    ],
)
def test_encodings(word, encoding):
    table = read_table(f"name,x\n{word},1.5\nb,2.5\n".encode(encoding), "table.csv")
    assert table.frame.to_dict("list") == {"name": [word, "b"], "x": [1.5, 2.5]}


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_without_a_byte_order_mark(encoding):
    data = "name,x\nZürich,1.5\nb,2.5\n".encode(encoding)
    assert read_table(data, "a.csv").frame["name"][0] == "Zürich"


def test_the_encoding_can_be_chosen():
    data = "город;x\nМосква;1\nКазань;5\n".encode("cp1251")
    assert read_table(data, "a.csv", Dialect(encoding="cp1251")).frame["город"][0] == "Москва"
    for wrong in ("utf-8", "no such thing"):
        with pytest.raises(TableError) as refusal:
            read_table(data, "a.csv", Dialect(encoding=wrong))
        assert refusal.value.setting == "encoding"


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("x,y\r1,2\r3,4\r", [[1, 2], [3, 4]]),
        ("x,y\r\r\n1,2\r\r\n3,4\r\r\n", [[1, 2], [3, 4]]),
        ("x,y\n1,2\n3,4\n\x1a", [[1, 2], [3, 4]]),
        ("x|y\n1|2\n3|4", [[1, 2], [3, 4]]),
        ("x:y\n1:2\n3:4", [[1, 2], [3, 4]]),
        ("| x | y |\n|---|--:|\n| 1 | 2 |\n| 3 | 4 |\n", [[1, 2], [3, 4]]),
        ("+---+---+\n| x | y |\n+---+---+\n| 1 | 2 |\n| 3 | 4 |\n+---+---+\n", [[1, 2], [3, 4]]),
        ("```csv\nx,y\n1,2\n3,4\n```\n", [[1, 2], [3, 4]]),
        ("1,5;2,5\n3,5;4,5\n", [[1.5, 2.5], [3.5, 4.5]]),
        ("1,5\t2,5\n3,5\t4,5\n", [[1.5, 2.5], [3.5, 4.5]]),
        ("1,5 2,5\n3,5 4,5\n", [[1.5, 2.5], [3.5, 4.5]]),
        ("4,53\n5,63\n", [[4, 53], [5, 63]]),
        ("100 200\n300 400\n", [[100, 200], [300, 400]]),
        ("    664159    550946\n    665845    557965\n", [[664159, 550946], [665845, 557965]]),
        ("1.5\t2\t3\n4.5\t\t5\t6\n7.5\t8\t9\n", [[1.5, 2, 3], [4.5, 5, 6], [7.5, 8, 9]]),
        ('18.0   8  1\t"ford  t"\n15.0   6  3\t"vw"\n', [[18, 8, 1, "ford  t"], [15, 6, 3, "vw"]]),
        ("shop,x\nStore 12,3\nStore 14,5\n", [["Store 12", 3], ["Store 14", 5]]),
        ("shop\tx\nStore 12\t3\nStore 14\t5\n", [["Store 12", 3], ["Store 14", 5]]),
        ("tags,x\na;b;c,3\nd;e;f,5\n", [["a;b;c", 3], ["d;e;f", 5]]),
        ('x, name\n1, "Lee, A"\n2, "Roe, B"\n', [[1, "Lee, A"], [2, "Roe, B"]]),
        ('x,name\n1,"a, ""b"""\n2,12" pipe\n', [[1, 'a, "b"'], [2, '12" pipe']]),
        ('x,name\n1,a\n2,"two\nlines"\n', [[1, "a"], [2, "two\nlines"]]),
        ("x,y\n1,2,\n3,4,\n", [[1, 2], [3, 4]]),
        ("x,y,\n1,2\n3,4\n", [[1, 2], [3, 4]]),
        ("height\n1.5\n2.5\n", [[1.5], [2.5]]),
        ("body height\n1,5\n2,5\n", [[1.5], [2.5]]),
        ("amount\n1 234\n2 345\n", [[1234], [2345]]),
        ("1.5\n2.5\n", [[1.5], [2.5]]),
        ('"x,y"\n"1,2.5"\n"3,4.5"\n', [[1, 2.5], [3, 4.5]]),
    ],
)
def test_rows_are_cut_in_the_right_places(read, text, rows):
    table = read(text)
    assert table.frame.to_numpy().tolist() == rows
    assert read(text, **vars(table.dialect)).frame.equals(table.frame)


def test_aligned_columns_keep_spaces_in_values_and_gaps_in_place(read):
    table = read(
        "town       mean age  size\n"
        "New York       31.5    12\n"
        "Rome                   14\n"
        "Amsterdam      40.2    16\n"
        "Copenhagen     38.0    11\n"
    )
    assert list(table.frame) == ["town", "mean age", "size"]
    assert table.frame.fillna(0).to_numpy().tolist()[:2] == [
        ["New York", 31.5, 12],
        ["Rome", 0, 14],
    ]


@pytest.mark.parametrize("separator", [" ", "\t", ","])
def test_r_row_names_do_not_shift_the_header(read, separator):
    text = '"mpg";"cyl"\n"Mazda RX4";21.5;6\n"Valiant";18.1;8\n"Fiat 128";32.4;4\n'
    table = read(text.replace(";", separator))
    assert table.frame.iloc[0].to_dict() == {"Column 1": "Mazda RX4", "mpg": 21.5, "cyl": 6}


def test_a_class_column_that_the_header_omits_does_not_shift_it(read):
    assert list(read("a,b\n1.5,2,x\n2.5,4,y\n").frame) == ["a", "b", "Column 3"]
    assert list(read("a,b\nx,1.5,2\nx,2.5,4\n").frame) == ["Column 1", "a", "b"]
    with pytest.raises(TableError, match="3 cells on line 2"):
        read("a,b\n1.5,2,7\n2.5,4,9\n")


def test_numbered_r_rows_are_not_a_feature(read):
    assert read('"a" "b"\n"1" 3.6 79\n"2" 1.8 54\n"4" 3.3 74\n').features == ["a", "b"]


def test_short_rows_keep_their_place_and_are_reported(read):
    table = read("a,b,c\n1,2,3\n4,5\n6\n7,8,9\n10,11\n")
    assert table.frame.fillna(0).to_numpy().tolist() == [
        [1, 2, 3], [4, 5, 0], [6, 0, 0], [7, 8, 9], [10, 11, 0]
    ]  # fmt: skip
    assert "lines 3, 4 and 6" in " ".join(table.notes)


def test_a_cut_off_last_row_is_pointed_out(read):
    assert "cut off" in " ".join(read("a,b,c\n1,2,3\n4,5,6\n7,8").notes)


@pytest.mark.parametrize(
    "text", ['a,b\n1,x\n2,"y\n3,z\n', 'a,b\n1,x\n2,"y', 'a,b\n1,x\n"2,y\n3,z\n']
)
def test_an_unclosed_quote_is_refused(read, text):
    with pytest.raises(TableError, match="on line 3 is never closed"):
        read(text)


def test_line_numbers_count_blank_lines_and_breaks_in_cells(read):
    with pytest.raises(TableError, match="3 cells on line 6"):
        read('a,b\n1,"x\ny"\n\n2,z\n3,z,4\n5,z\n')


def test_a_long_row_far_past_the_sample_is_found(read):
    with pytest.raises(TableError, match="line 50002"):
        read("a,b\n" + "1.5,2\n" * 50_000 + "1,5,2\n" + "1.5,2\n")


def test_the_separator_can_be_chosen(read):
    assert read("4,53\n5,63\n", separator=";").frame["Column 1"].tolist() == [4.53, 5.63]
    with pytest.raises(TableError, match="cannot separate"):
        read("a,b\n1,2\n", separator="::")


def test_the_only_accent_is_the_last_byte():
    assert read_table("x,at\n1.5,bar\n2.5,café".encode("cp1252"), "a.csv").frame["at"][1] == "café"
