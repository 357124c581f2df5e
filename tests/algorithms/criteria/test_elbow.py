import numpy as np

from algorithms.criteria.elbow import find_elbow


def test_a_power_law_has_no_elbow():
    assert find_elbow(1 / np.arange(1, 11)) is None
    assert find_elbow(np.array([100, 50, 8, 7, 6, 5.5, 5])) == 3
    assert find_elbow(np.array([5.0, 1])) is None
