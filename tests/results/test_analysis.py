import numpy as np
import pytest

from algorithms import fit_kmeans, silhouette
from softmeans.charts.palette import Legend
from softmeans.charts.view import make_view
from softmeans.documents.report import report
from softmeans.results import Method, analyse, cluster, describe, label_rows, overlaps, to_csv
from softmeans.results.silhouettes import EXACT_SILHOUETTE_ROWS
from softmeans.tables import Recipe, generate, load_example, prepare, read_table
from tests.algorithms.cases import same_partition


def test_kmeans_is_the_fit_that_the_other_pages_show(clustered):
    result = clustered(load_example("iris"), 4)
    np.testing.assert_array_equal(result.labels, fit_kmeans(result.prepared.X, 4).labels)


def test_kmeans_memberships_use_the_pooled_variance_of_the_columns_that_vary():
    table = read_table(b"a,b\n0.5,7\n2.5,7\n4.5,7\n6.5,7\n", "line.csv")
    result = cluster(prepare(table, Recipe(("a", "b"), "none")), Method("kmeans", 2))
    # The variance is 1, and the second row is 1 from its own centre and 3 from the other.
    assert result.memberships[1].max() == pytest.approx(1 / (1 + np.exp(-4)))


@pytest.mark.parametrize("name", ["kmeans", "mixture"])
def test_one_cluster_has_no_silhouette(clustered, name):
    result = clustered(load_example("faithful"), 1, name)
    assert np.isnan(result.silhouette).all()
    assert (result.memberships == 1).all()


def test_as_many_clusters_as_distinct_rows(clustered):
    result = clustered("a\n1.5\n1.5\n1.5\n4.5\n4.5\n", 2)
    assert result.memberships.tolist() == [[1, 0]] * 3 + [[0, 1]] * 2


def test_a_large_table_gets_a_close_estimate_for_every_row_and_says_so(clustered):
    result = clustered(generate("unequal-sizes", EXACT_SILHOUETTE_ROWS + 10_000, 4), 4)
    exact = silhouette(result.prepared.X, result.labels)
    np.testing.assert_allclose(result.silhouette, exact, atol=0.03)
    assert "estimate" in result.notes[-1]


def test_two_large_files_that_differ_in_one_cell_give_their_own_results(clustered):
    frame = generate("blobs", 60_000, 2, 0.5, columns=1).frame.sort_values("group")
    edited = frame.copy()
    edited.iloc[20_001, 0] = frame["x"].iloc[-1]
    one, other = (clustered(rows.to_csv(index=False), 2) for rows in (frame, edited))
    assert one.prepared.table.digest != other.prepared.table.digest
    assert np.flatnonzero((one.labels == one.labels[0]) != (other.labels == other.labels[0])) == [
        20_001
    ]
    assert to_csv(label_rows(one, ["", ""])) != to_csv(label_rows(other, ["", ""]))


@pytest.mark.parametrize(
    ("shape", "k", "method", "structure"),
    [
        ("blobs", None, None, "separate"),
        ("blobs", 3, "kmeans", "separate"),
        ("blobs", 2, "kmeans", "separate"),
        ("blobs", 1, "kmeans", "none"),
        ("blobs", 5, "kmeans", "none"),
        ("uniform", None, None, "none"),
        ("uniform", 3, "kmeans", "none"),
        ("stretched", 3, "kmeans", "none"),
        ("stretched", 3, "mixture", "separate"),
    ],
)
def test_clusters_are_natural_only_if_they_keep_the_verdicts_groups_whole(
    shape, k, method, structure
):
    assert analyse(generate(shape, 600, 3, 0.5), k, method=method).structure == structure


def test_a_run_from_placed_centres_keeps_its_local_minimum():
    table = read_table(b"a\n0.5\n1.5\n10.5\n11.5\n20.5\n21.5\n", "line.csv")
    method = Method("placed_kmeans", centers=((0.5,), (1.5,), (15.0,)))
    assert (
        cluster(prepare(table, Recipe(("a",), "none")), method).labels.tolist() == [1, 2] + [0] * 4
    )


@pytest.mark.parametrize("name", ["placed_kmeans", "placed_mixture"])
def test_a_placed_centre_that_wins_no_row_comes_last_and_harms_nothing(name):
    method = Method(name, centers=((90.0, 90.0), (-1.0, -1.0), (1.0, 1.0)))
    result = analyse(load_example("faithful"), method=method)
    assert result.sizes[2] == 0
    assert describe(result)[2] == "No row is in this cluster."
    assert overlaps(result).round(1).tolist() == [1, 1, 0]
    assert "No row is in" in report(make_view(result.prepared), result, Legend.plain(3))


def test_kernel_k_means_puts_new_rows_in_their_rings():
    first, second = (generate("rings", 500, 2, seed=seed) for seed in (1, 2))
    result = analyse(first, 2, method="kernel")
    assert same_partition(result.labels, first.frame["group"])
    ring_of = dict(zip(result.labels, first.frame["group"], strict=True))
    assert [ring_of[label] for label in result.assign(second)] == second.frame["group"].tolist()
