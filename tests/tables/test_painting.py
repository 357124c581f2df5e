import numpy as np

from softmeans.tables.painting import MOST_POINTS, SIDE, erase, paint

BLANK = np.empty((0, 2))


def test_a_stroke_gives_the_same_points_however_fast_it_was_drawn():
    slow = np.linspace([2, 5], [8, 5], 100)
    points = paint(BLANK, slow[[0, -1]], 0.7)
    np.testing.assert_allclose(paint(BLANK, slow, 0.7), points, atol=1e-3)
    assert np.mean(np.abs(points[:, 1] - 5) < 0.7) > 0.9


def test_paint_stays_on_the_canvas_and_within_the_limit():
    points = paint(BLANK, [(-3, -3), (13, 13)] * 10, 0.2)
    assert len(points) == MOST_POINTS
    assert points.min() >= 0
    assert points.max() <= SIDE


def test_erasing_takes_only_what_the_brush_passed_over():
    points = np.array([[1, 5.4], [5, 5], [5, 6], [9, 5]])
    assert erase(points, [(1, 5), (6, 5)], 0.5).tolist() == [[5, 6], [9, 5]]
