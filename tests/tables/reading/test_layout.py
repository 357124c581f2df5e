"""Titles, headers, units, comments, totals and footnotes."""

import pytest

from softmeans.tables import TableError, read_table

HEADER = "town,income,visits\n"
BODY = "Bern,10.5,3\nGraz,20.5,8\nLyon,31.5,4\nPisa,12.5,9\nGent,25.5,6\n"


@pytest.mark.parametrize(
    "text",
    [
        "Survey\n" + HEADER + BODY,
        "Survey, north, draft, 2024, v2\n\n" + HEADER + BODY,
        '"Data Source","Indicators",\n\n"Last Updated","2024-01-01",\n\n' + HEADER + BODY,
        "Rows,5\nVersion,2\n" + HEADER + BODY,
        "Exported by,sales,north\nRows,5,3\n\n" + HEADER + BODY,
        "# made by a script\n# columns: town, income, visits\n" + HEADER + BODY,
        "# a licence, at length\n" * 300 + HEADER + BODY,
        "# " + HEADER + BODY,
        ",Figures,\n" + HEADER + BODY,
        "Details,,Figures,\n" + "".join(f",{line}\n" for line in (HEADER + BODY).splitlines()),
        "Place,Figures,Figures\n" + HEADER + BODY,
        "Place,Money,Counts\n" + HEADER + BODY,
        HEADER + "name,(EUR),(n)\n" + BODY,
        HEADER + ",EUR,\n" + BODY,
        HEADER + ",-,-\n" + BODY,
        HEADER + "----,------,------\n" + BODY,
        HEADER + BODY.replace("Lyon", "# the south\nLyon"),
        HEADER + BODY.replace("Lyon", HEADER + "Lyon"),
        HEADER + BODY.replace("Lyon", "North total,31,11\nLyon") + "South total,69.5,19\n",
        HEADER + "Total,100.5,30\n" + BODY,
        HEADER + BODY + "TOTAL:,100.5,\n",
        HEADER + BODY + ",100.5,30\n",
        HEADER + BODY + "Yhteensä,100.5,30\n",
        HEADER + BODY + "Average,20.1,6\nMin,10.5,3\nMax,31.5,9\n",
        HEADER + BODY + "Total,100.5,30\n\nSource: the office, north, 2024, p. 3\n",
        HEADER + BODY + "\nProvisional\nAsk first\n",
        HEADER + BODY + "(5 rows)\n",
        HEADER + BODY + "Rows:,5,\n",
    ],
)
def test_surroundings_leave_the_table_unchanged(read, text):
    assert read(text).frame.equals(read(HEADER + BODY).frame)


@pytest.mark.parametrize(
    "last", ["Oslo,,", "Oslo,NA,NA", "Max,3.5,2", "Total Wine,3.5,2", "Oslo,shut,"]
)
def test_an_odd_last_record_stays(read, last):
    assert read(HEADER + BODY + last).frame["town"].iloc[-1] == last.split(",")[0]


@pytest.mark.parametrize(
    "first", ["Oslo,,", "Oslo,NA,NA", "Oslo,shut,shut", "Oslo,shut,2", "#1,2,3"]
)
def test_an_odd_first_record_stays(read, first):
    assert read(f"{HEADER}{first}\n{BODY}").frame["town"][0] == first.split(",")[0]


@pytest.mark.parametrize("at", range(6))
def test_a_stray_word_in_the_only_numeric_column_is_not_a_header(read, at):
    rows = [row.rpartition(",")[0] for row in BODY.splitlines()]
    rows.insert(at, "Oslo,shut")
    table = read("\n".join(["town,income", *rows]))
    assert (list(table.frame), len(table.frame)) == (["town", "income"], 6)


@pytest.mark.parametrize("label", ["#tag{}", "2024-01-02 10:0{}", "The long and winding road {}"])
def test_a_record_without_numbers_is_no_comment_or_note_if_others_look_like_it(read, label):
    rows = [f"{label.format(at)},{value}" for at, value in enumerate(["1.5", "", "4", "2", ""])]
    assert len(read("\n".join(["name,x", *rows])).frame) == 5


def test_a_row_of_words_among_the_records_does_not_start_a_new_table(read):
    assert len(read(HEADER + BODY + "Oslo,shut,closed\n" + 3 * BODY).frame) == 21


def test_double_spacing_is_not_a_gap(read):
    text = HEADER + BODY.replace("20.5,8", "shut,shut") + "Oslo,,\n"
    assert read(text.replace("\n", "\n\n")).frame.equals(read(text).frame)


def test_total_as_a_category_stays(read):
    table = read("sex,age\nMen,40\nWomen,44\nTotal,42\nMen,30\nWomen,36\nTotal,33\n")
    assert len(table.frame) == 6


@pytest.mark.parametrize(
    "names",
    [
        ["country", "2019", "2020", "2021"],
        ["0", "1", "2", "3"],
        ["sample", "400", "402", "404"],
        ["store", "1", "2", "3"],
        ["#", "Na", "x", "y"],
        ["country", "1/22/20", "1/23/20", "1/24/20"],
    ],
)
def test_names_that_look_like_data(read, names):
    table = read(",".join(names) + "\na,1.5,7.1,2.2\nb,2.5,3.1,9.4\nc,0.5,4.4,1.2\n")
    assert list(table.frame) == names


@pytest.mark.parametrize("first", ["1,2,3", "2001,3,4", "?,2,3", "0,1,2", "5,,"])
def test_data_that_looks_like_names(read, first):
    assert len(read(first + "\n2002,1,7\n2003,5,2\n2004,4,4\n").frame) == 4


def test_merged_headers_are_joined(read):
    table = read("Town,Sales,,Costs,\n,Q1,Q2,Q1,Q2\nBern,1,2,3,4\nGraz,5,6,7,9\n")
    assert list(table.frame) == ["Town", "Sales Q1", "Sales Q2", "Costs Q1", "Costs Q2"]


def test_merged_headers_over_years_are_joined(read):
    table = read(",Sales,,Costs,\nTown,2023,2024,2023,2024\nBern,1,2,3,4\nGraz,5,6,7,9\n")
    assert list(table.frame) == ["Town", "Sales 2023", "Sales 2024", "Costs 2023", "Costs 2024"]


def test_names_become_distinct_and_single_lined(read):
    table = read('a,a,a (2),," net\nincome "\n1,2,3,4,5\n6,7,8,9,0\n')
    assert list(table.frame) == ["a", "a (3)", "a (2)", "Column 4", "net income"]


def test_a_named_empty_column_stays(read):
    assert read("a,b,c\n1,,3\n4,,7\n").excluded == {"b": "empty"}


def test_arff_declarations_are_comments(read):
    text = "% iris\n@relation r\n@attribute a real\n@attribute c {x,y}\n@data\n1.5,x\n2.5,y\n"
    assert read(text).frame.to_numpy().tolist() == [[1.5, "x"], [2.5, "y"]]


def test_the_header_row_can_be_chosen(read):
    text = "Title\n\n10,25\n1,2\n3,5\n"
    assert list(read(text, header_row=3).frame) == ["10", "25"]
    assert len(read(text, header_row=0).frame) == 3
    for empty in (2, 99):
        with pytest.raises(TableError) as refusal:
            read(text, header_row=empty)
        assert refusal.value.setting == "header_row"


@pytest.mark.parametrize(("first", "empty", "rows"), [("", ",", 5), ("1.5", ",", 4), ("", "", 4)])
def test_a_row_of_empty_cells_is_a_record_only_where_any_cell_may_be_empty(first, empty, rows):
    text = f"a,b\n2.5,1\n{first},2\n{empty}\n3.5,\n4.5,7\n,\n"
    assert len(read_table(text.encode(), "answers.csv").frame) == rows
