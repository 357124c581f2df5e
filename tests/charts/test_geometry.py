import numpy as np
import pytest
import shapely

from algorithms import nearest_center
from softmeans.charts.geometry import cell_paths, spread_paths
from softmeans.charts.palette import Legend
from softmeans.charts.view import make_view
from softmeans.tables import default_recipe, generate, load_example, prepare


def view_of(table):
    return make_view(prepare(table, default_recipe(table)))


@pytest.mark.parametrize(
    "centers",
    [
        [[0, 0]],
        [[-1, -1], [1, 0.5]],
        [[-1, -1], [0, 0], [1, 1]],
        [[-1, 0], [1, 1], [-1, 0]],
        np.random.default_rng(0).normal(size=(20, 2)),
        [[-1], [0.1], [0.9]],
    ],
    ids=["one", "two", "in a line", "twins", "many", "one column"],
)
def test_each_row_is_drawn_inside_the_cell_of_its_nearest_centre(centers):
    centers = np.array(centers, dtype=float)
    one_column = centers.shape[1] == 1
    view = view_of(generate("blobs", columns=1) if one_column else load_example("faithful"))
    (cells,) = cell_paths(view, centers[None], Legend.plain(len(centers)))
    outlines = cells.points[0][nearest_center(view.rows, centers)]
    assert shapely.intersects_xy(shapely.polygons(outlines), *view.dots.T).all()


def test_no_cells_are_drawn_where_hidden_columns_decide_them():
    view = view_of(load_example("iris"))
    assert cell_paths(view, view.rows[None, :3], Legend.plain(3)) == []


def test_ellipses_lie_one_and_two_sds_from_the_mean():
    view = view_of(load_example("faithful"))
    mean, covariance = np.array([0.5, -0.2]), np.array([[1.0, 0.6], [0.6, 0.5]])
    rings = spread_paths(view, mean[None, None], covariance[None, None], None, Legend.plain(1))
    for ring, sds in zip(rings, (2, 1, 1), strict=True):
        offsets = view.prepared.from_original(ring.points[0, 0]) - mean
        squares = np.einsum("ni,ij,nj->n", offsets, np.linalg.inv(covariance), offsets)
        np.testing.assert_allclose(squares, sds**2)
