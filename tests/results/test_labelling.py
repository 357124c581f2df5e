import numpy as np
import pytest

from softmeans.results import Method, assign_rows, cluster, label_rows
from softmeans.tables import File, FittedRecipe, Recipe, TableError, prepare, read_table

NAMES = ["klein", "groß"]


def assigned(clustering, text):
    return assign_rows(clustering, read_table(text.encode(), "new.csv"), NAMES)


def test_every_row_comes_back_in_order_with_its_own_values(european):
    labelled, original = label_rows(european, NAMES), european.prepared.table.original
    frame = labelled.frame
    assert frame[original.columns].equals(original)
    assert frame["cluster"].fillna(0).tolist() == [1, 2, 0, 1, 2, 0, 1, 2, 1]
    assert frame["cluster name"][:2].tolist() == NAMES
    assert frame["left out because"][2] == "no value in “Umsatz”"
    assert frame.loc[2, ["cluster name", "membership 1", "silhouette"]].isna().all()
    assert labelled.counts["rows"].tolist() == [4, 3, 2]


def test_the_users_own_cluster_column_is_not_overwritten(clustered):
    text = "x,Cluster,cluster (added)\n1.5,a,p\n1.7,b,q\n1.2,a,p\n9.5,c,r\n9.1,c,r\n"
    frame = label_rows(clustered(text, 2), ["same", "same"]).frame
    assert frame.columns.str.casefold().is_unique
    assert frame["Cluster"].tolist() == list("abacc")
    assert frame["cluster (added 2)"].tolist() == [1, 1, 1, 2, 2]


def test_a_second_file_is_matched_by_name_and_scaled_as_the_first_was(european):
    labelled = assigned(
        european, "saldo,Anteil,Umsatz\n39.5,0.8,90000.5\n40.5,0.9,92000.5\n1.5,,7\n"
    )
    assert labelled.frame["cluster"].fillna(0).tolist() == [2, 2, 0]


def test_a_second_file_that_lacks_a_column_is_told_which(european):
    with pytest.raises(TableError, match="“Anteil” and “Saldo”"):
        assigned(european, "Umsatz,x\n1.5,2\n3.5,4\n")


def test_a_number_that_reads_two_ways_is_read_as_in_the_first_file(european):
    labelled = assigned(european, "Umsatz;Anteil;Saldo\n90.000;1;40\n1.200;0;-3\n")
    assert labelled.table.frame["Umsatz"].tolist() == [90_000, 1_200]


def test_percent_signs_in_one_file_only_are_refused(european):
    with pytest.raises(TableError, match=r"“Anteil”.*percent"):
        assigned(european, "Umsatz;Anteil;Saldo\n900,5;25%;-3\n800,5;22%;-2\n")


def test_words_where_the_first_file_had_numbers_are_refused(european):
    with pytest.raises(TableError, match="“Saldo”"):
        assigned(european, "Umsatz;Anteil;Saldo\n900,5;0,2;hoch\n800,5;0,3;tief\n")


def test_text_that_looks_like_numbers_in_the_second_file_is_still_text():
    first = read_table(b"x,grade\n1.5,1\n1.6,1\n1.4,1\n1.5,A\n1.6,A\n1.3,B\n1.4,C\n", "first.csv")
    result = cluster(prepare(first, Recipe(("grade",))), Method("kmeans", 4))
    second = FittedRecipe.of(result.prepared).prepare(File(b"x,grade\n1.5,1\n1.6,\n1.7,1\n", "b"))
    np.testing.assert_array_equal(second.X, result.prepared.X[:2])


def test_a_second_file_that_shows_its_own_decimal_mark_keeps_it(european):
    labelled = assigned(european, "Umsatz,Anteil,Saldo\n90000.5,0.8,1.200\n900.5,0.2,2.500\n")
    assert labelled.table.frame["Saldo"].tolist() == [1.2, 2.5]


def test_dates_take_the_first_files_order_of_day_and_month():
    first = read_table(b"x,day\n1.5,01/02/2024\n1.6,25/02/2024\n1.4,13/03/2024\n", "first.csv")
    prepared = prepare(first, Recipe(("day",)))
    second = FittedRecipe.of(prepared).prepare(
        File(b"x,day\n1.5,01/02/2024\n1.7,03/04/2024\n", "b")
    )
    assert second.table.frame["day"].dt.month.tolist() == [2, 4]
