"""Rows that come later: how their file is read, and what is said of them."""

import io

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

from softmeans import analyse
from softmeans.tables import Dialect, File, TableError, load_example, read_table

PENGUINS = load_example("penguins").frame
SHOPS = pd.DataFrame(
    {
        "доход": np.tile([10.5, 90.5, 11.5], 20) + np.arange(60) / 16,
        "город": np.tile(["Омск", "Тверь", "Омск"], 20),
    }
)


def workbook(**sheets):
    with pd.ExcelWriter(file := io.BytesIO(), engine="xlsxwriter") as writer:
        for name, frame in sheets.items():
            frame.to_excel(writer, sheet_name=name, index=False)
    return File(file.getvalue(), "book.xlsx")


@pytest.fixture(scope="module")
def shops():
    data = SHOPS.to_csv(index=False).encode("cp1251")
    return analyse(read_table(data, "shops.csv", Dialect(encoding="windows-1251")), 2)


@pytest.fixture(scope="module")
def birds():
    return analyse(PENGUINS).named(["Adelie", "Gentoo", "Chinstrap"])


@pytest.mark.parametrize("encoding", ["cp1251", "utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("separator", [",", ";"])
def test_the_chosen_code_page_holds_unless_the_file_is_unicode(shops, encoding, separator):
    file = File(SHOPS.to_csv(index=False, sep=separator).encode(encoding), "new.csv")
    assert_array_equal(shops.assign(file), shops.labels)
    assert shops.score(file).frame["город"].tolist() == SHOPS["город"].tolist()


def test_the_chosen_sheet_holds_and_can_be_overruled():
    book = workbook(old=PENGUINS, new=PENGUINS[100:300])
    result = analyse(read_table(*book, Dialect(sheet="new")))
    assert_array_equal(result.assign(book), result.labels)
    assert len(result.assign(book, Dialect(sheet="old"))) == len(PENGUINS)
    assert len(result.assign(workbook(prices=SHOPS, march=PENGUINS[:7]))) == 7


def test_the_chosen_header_row_holds_where_a_guess_would_miss():
    data = b"1,2\n" + b"".join(b"%d.5,%d\n" % (i % 2 * 50 + i, i) for i in range(20))
    result = analyse(read_table(data, "a.csv", Dialect(header_row=1)), 2)
    assert_array_equal(result.assign(File(data, "b.csv")), result.labels)


def test_a_chosen_decimal_mark_beats_the_first_files(european):
    file = File(b"Umsatz;Anteil;Saldo\n90.000;1;40\n1.200;0;-3\n", "new.csv")
    assert european.score(file).table.frame["Umsatz"].tolist() == [90_000, 1_200]
    assert european.score(file, Dialect(decimal=".")).table.frame["Umsatz"].tolist() == [90, 1.2]


def test_one_row_with_a_gap(birds):
    row = PENGUINS[200:201].assign(bill_length_mm=np.nan)
    assert birds.assign(File(row.to_csv(index=False).encode(), "one.csv")).tolist() == [1]
    assert birds.assign(row).tolist() == [1]


def test_one_row_of_categories_in_any_case():
    answers = pd.DataFrame({q: ["yes"] * 30 + ["no"] * 20 for q in ("cat", "dog", "fish")})
    result = analyse(answers, 2)
    scored = result.score(File(b"cat,dog,fish\nNO,No,no\n", "one.csv"))
    assert (scored.frame["cluster"].tolist(), scored.notes) == ([2], ())
    assert result.assign(File(b"cat,dog,fish\nmaybe,maybe,yes\n", "one.csv")).tolist() == [0]


def test_rows_like_the_first_raise_no_doubt():
    whole = PENGUINS.dropna()
    result = analyse(whole[::2])
    assert result.score(whole[1::2]).notes == result.score(whole[::2]).notes == ()


def test_a_shift_in_the_shares_is_told(birds):
    (note,) = birds.score(PENGUINS[PENGUINS["species"] == "Gentoo"].dropna()).notes
    assert "“Gentoo” has 100% of these rows, against 36% of the first table's" in note


def test_rows_outside_what_was_seen_are_counted_and_marked(birds, shops):
    new = PENGUINS.dropna().reset_index(drop=True)
    new.loc[[2, 5], "body_mass_g"] = 4.1
    new.loc[7, ["bill_length_mm", "bill_depth_mm", "flipper_length_mm"]] = 30, 23, 240
    scored = birds.score(new)
    assert (
        "3 of 333 rows, 2 with “body_mass_g” out of range and 1 with a new mix" in scored.notes[0]
    )
    assert scored.frame["doubtful because"].dropna().index.tolist() == [2, 5, 7]
    assert "20 with a new value of “город”" in shops.score(SHOPS.replace("Тверь", "Уфа")).notes[0]


def test_the_notes_are_on_the_new_rows(birds):
    (note,) = birds.score(PENGUINS[::3]).notes
    assert note.startswith("Left out 1 of 115 rows")


def test_a_file_that_lacks_the_columns_is_refused_by_name(birds):
    with pytest.raises(TableError, match=r"“shops\.csv” lacks “bill_length_mm”"):
        birds.assign(File(SHOPS.to_csv().encode(), "shops.csv"))
