import numpy as np
import pytest
from sklearn.metrics import silhouette_samples

from algorithms import choose_k, fit_kmeans, silhouette
from softmeans.results import EXACT_SILHOUETTE_ROWS, Method, cluster, label_rows, to_csv
from softmeans.tables import Recipe, generate, load_example, prepare, read_table


@pytest.mark.parametrize("name", ["kmeans", "mixture", "verdict"])
def test_every_method_gives_one_consistent_record(clustered, name):
    result = clustered(generate("unequal-sizes", 600, 3, 0.8), 3, name)
    X = result.prepared.X
    assert result.k == 3
    assert result.sizes.tolist() == sorted(result.sizes, reverse=True)
    np.testing.assert_array_equal(result.memberships.argmax(axis=1), result.labels)
    np.testing.assert_allclose(result.memberships.sum(axis=1), 1)
    np.testing.assert_allclose(result.silhouette, silhouette_samples(X, result.labels), atol=1e-7)
    means = [X[result.labels == j].mean(axis=0) for j in range(3)]
    np.testing.assert_allclose(result.centers, means, atol=0.05)


def test_kmeans_is_the_fit_that_the_other_pages_show(clustered):
    result = clustered(load_example("iris"), 4)
    np.testing.assert_array_equal(result.labels, fit_kmeans(result.prepared.X, 4).labels)


def test_kmeans_memberships_use_the_pooled_variance_of_the_columns_that_vary():
    table = read_table(b"a,b\n0.5,7\n2.5,7\n4.5,7\n6.5,7\n", "line.csv")
    result = cluster(prepare(table, Recipe(("a", "b"), "none")), Method("kmeans", 2))
    # The variance is 1, and the second row is 1 from its own centre and 3 from the other.
    assert result.memberships[1].max() == pytest.approx(1 / (1 + np.exp(-4)))


def test_a_verdict_already_reached_is_reused():
    prepared = prepare(generate("blobs", 200, 4), Recipe(("x", "y")))
    choice = choose_k(prepared.X, 2)
    assert cluster(prepared, Method("verdict", 9), choice=choice).k == choice.k <= 2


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
    assert one.prepared.digest != other.prepared.digest
    assert np.flatnonzero((one.labels == one.labels[0]) != (other.labels == other.labels[0])) == [
        20_001
    ]
    assert to_csv(label_rows(one, ["", ""])) != to_csv(label_rows(other, ["", ""]))
