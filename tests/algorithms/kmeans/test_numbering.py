import pytest
from numpy.testing import assert_array_equal

from algorithms import (
    match_clusters,
    rank_by_size,
)


def test_ranking_puts_the_largest_first_and_the_earliest_among_equals():
    assert_array_equal(rank_by_size([3, 1, 2, 2, 2, 1, 3], 4), [2, 3, 1, 0])


def test_matching_beats_the_greedy_pairing():
    reference = [0] * 9 + [1] * 4
    labels = [0] * 5 + [1] * 4 + [0] * 4
    assert_array_equal(match_clusters(labels, reference, 2), [1, 0])


@pytest.mark.parametrize("reference", [[0, 0, 1, 1, 1, 1], [0, 0, 1, 1, 2, 3]])
def test_matching_takes_a_reference_with_another_k(reference):
    order = match_clusters([2, 2, 0, 0, 0, 1], reference, 3)
    assert_array_equal(order, [2, 0, 1])
