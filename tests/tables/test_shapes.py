import numpy as np
import pytest
from scipy.spatial.distance import pdist
from sklearn.metrics import adjusted_rand_score

from algorithms import fit_kmeans, fit_mixture
from softmeans.tables import SHAPES, TableError, advise, default_recipe, generate, prepare


def standardised(table):
    return prepare(table, default_recipe(table))


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize(
    ("rows", "clusters", "columns"), [(10, 50, 1), (10, 1, 50), (200, 50, 2), (101, 3, 7)]
)
def test_every_shape_works_at_the_ends_of_every_range(shape, rows, clusters, columns):
    table = generate(shape, rows, clusters, 3, columns, seed=1)
    assert standardised(table).X.shape == (rows, columns)
    assert table.frame["group"].nunique() == (1 if shape == "uniform" else min(clusters, rows))


@pytest.mark.parametrize("shape", SHAPES)
def test_generated_data_needs_no_advice(shape):
    assert advise(standardised(generate(shape))) == ()


def test_columns_are_named_for_their_number():
    assert generate("blobs", columns=2).features == ["x", "y"]
    assert generate("blobs", columns=3).features == ["x1", "x2", "x3"]


def test_the_seed_alone_decides_the_rows():
    first, again, other = (generate("moons", seed=seed) for seed in (4, 4, 5))
    assert first.frame.equals(again.frame)
    assert first.digest == again.digest != other.digest


@pytest.mark.parametrize("columns", [1, 2, 10])
def test_centres_never_pile_up(columns):
    centers = generate("blobs", 10_000, 50, 0.2, columns).frame.groupby("group").mean()
    assert pdist(centers).min() == pytest.approx(5.6, abs=0.1)


def test_spread_multiplies_the_noise():
    sds = generate("blobs", 5_000, spread=2.5).frame.groupby("group").std()
    np.testing.assert_allclose(sds, 2.5, rtol=0.06)


@pytest.mark.parametrize(("clusters", "columns"), [(2, 2), (3, 2), (3, 5)])
def test_stretched_clouds_defeat_kmeans_but_not_a_mixture(clusters, columns):
    table = generate("stretched", 600, clusters, 1.0, columns)
    X, groups = standardised(table).X, table.frame["group"]
    assert adjusted_rand_score(groups, fit_kmeans(X, clusters).labels) < 0.3
    assert adjusted_rand_score(groups, fit_mixture(X, clusters).labels) > 0.95


def test_a_setting_out_of_range_is_named():
    with pytest.raises(TableError, match="columns between 1 and 50"):
        generate("blobs", columns=0)
