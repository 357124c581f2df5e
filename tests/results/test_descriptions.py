import numpy as np
import pandas as pd
import pytest

from softmeans.results import (
    Method,
    centers_table,
    cluster,
    describe,
    doubtful_rows,
    profile,
    typical_rows,
)
from softmeans.results.describing.notation import notation_for, percentage
from softmeans.tables import Recipe, load_example, prepare, table_from_frame


def two_clusters(log=(), **columns):
    table = table_from_frame(pd.DataFrame(columns), "test")
    return cluster(prepare(table, Recipe(tuple(columns), log=log)), Method("kmeans", 2))


def test_centres_are_in_the_original_units():
    result = two_clusters(cm=[10, 11, 12, 50, 52], spend=[1, 10, 100, 1e5, 1e7], log=("spend",))
    table = centers_table(result.named(["Small", " "]))
    assert table.columns.tolist() == ["cluster", "name", "rows", "share", "cm", "spend (typical)"]
    assert table["name"].tolist() == ["Small", "Cluster 2"]
    np.testing.assert_allclose(
        table.drop(columns="name"), [[1, 3, 0.6, 11, 10], [2, 2, 0.4, 51, 1e6]]
    )


def test_columns_named_like_ours_keep_their_values():
    result = two_clusters(share=[1, 2, 3, 50, 52], row=[7, 7, 7, 9, 9])
    assert centers_table(result)["share (centre)"].tolist() == pytest.approx([2, 51])
    nearest = typical_rows(result, 0, count=1)
    assert (nearest["row (added)"].item(), nearest["row"].item()) == (2, 7)


def test_the_profile_is_in_overall_sds(clustered):
    result = clustered(load_example("wine"), 3)
    frame = result.prepared.table.frame[list(result.prepared.names)]
    expected = (frame.groupby(result.labels).mean() - frame.mean()) / frame.std(ddof=0)
    np.testing.assert_allclose(profile(result)[frame.columns], expected, atol=1e-9)


def test_a_sentence_names_what_differs_and_skips_what_does_not():
    result = two_clusters(cm=[10, 11, 12, 50, 52], flat=[3] * 5)
    assert describe(result) == (
        "Lower cm (11 against 27 overall).",
        "Much higher cm (51 against 27 overall).",
    )
    assert profile(result)["flat"].tolist() == [0, 0]


def test_text_and_dates_are_described_in_their_own_terms():
    when = pd.to_datetime(["2020-01-01"] * 3 + ["2020-01-21"])
    result = two_clusters(plan=["free", "free", "free", "paid"], joined=when)
    assert "more often plan = paid (100% against 25% overall)" in describe(result)[1]
    assert "later joined (2020-01-21 against 2020-01-06 overall)" in describe(result)[1]
    assert centers_table(result)["joined"].tolist() == [when[0], when[3]]


def test_one_cluster_has_nothing_to_set_it_apart(clustered):
    (sentence,) = describe(clustered(load_example("iris"), 1))
    assert "nothing sets it apart" in sentence


@pytest.mark.parametrize(
    ("values", "texts"),
    [
        ([36290.47, 45290.1], ["36,290", "45,290"]),
        ([0.462417, 0.26], ["0.462", "0.260"]),
        ([2008.27, 2008.67], ["2008.27", "2008.67"]),
        ([-1e-17, 3.0], ["0", "3"]),
        ([-4.321, -2.3], ["−4.32", "−2.30"]),
        ([1.7e9 + 0.1, 1.7e9 + 3.1], ["1,700,000,000.1", "1,700,000,003.1"]),
        ([1e-170, 3e-170], ["1e−170", "3e−170"]),
    ],
)
def test_a_line_of_figures_has_the_digits_that_tell_them_apart(values, texts):
    assert [*map(notation_for("number", np.array(values), np.ptp(values)), values)] == texts


def test_only_none_is_0_and_only_all_is_100():
    assert [*map(percentage, [0, 0.001, 0.973, 0.999, 1])] == ["0%", "<1%", "97%", ">99%", "100%"]


def test_typical_and_doubtful_rows_are_the_files_own(penguins):
    typical, doubtful = typical_rows(penguins, 2), doubtful_rows(penguins, 2)
    original = penguins.prepared.table.original
    for rows in (typical, doubtful):
        expected = original.iloc[rows["row"] - 1].reset_index(drop=True)
        assert rows[original.columns].equals(expected)
    assert doubtful["membership"][0] == penguins.memberships[penguins.labels == 2, 2].min()
    assert typical["membership"].min() > doubtful["membership"].max()


def test_a_logged_columns_centre_is_called_typical():
    clustering = two_clusters(log=("spend",), spend=[1, 2, 4, 1000, 4000])
    assert centers_table(clustering)["spend (typical)"].tolist() == pytest.approx([2, 2000])
    assert "(2 against 1,001 overall)" in describe(clustering)[0]  # plain means, as elsewhere


def test_a_sentence_names_what_tells_its_cluster_from_the_likest():
    shared = np.repeat([0.0, 1, 1], [80, 10, 10])
    frame = pd.DataFrame({"a": shared, "b": shared, "c": shared})
    frame["refund"] = np.concatenate([np.tile([-1.0, 1], 40), [-1.5] * 10, [1.5] * 10])
    prepared = prepare(table_from_frame(frame, ""), Recipe(tuple(frame)))
    *_, one, other = describe(cluster(prepared, Method("kmeans", 4)))
    assert "refund" in one
    assert "refund" in other
