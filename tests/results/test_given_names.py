import numpy as np

from softmeans.results.given_names import names_for, with_name

LABELS = np.repeat([0, 1, 2, -1], [5000, 3000, 4, 10])


def named(labels, names=("a", "b", "c")):
    given = []
    for cluster, name in enumerate(names):
        given = with_name(given, name, labels == cluster)
    return given


def shown(labels, given):
    return names_for(labels, np.bincount(labels + 1)[1:], given)


def test_names_follow_their_rows_through_a_renumbering():
    assert shown(np.array([2, 0, 1, -1])[LABELS], named(LABELS)) == ["b", "c", "a"]


def test_they_survive_a_few_rows_moving_and_a_row_more_at_the_top():
    moved = np.append(0, LABELS)
    moved[:300] = 1
    assert shown(moved, named(LABELS)) == ["a", "b", "c"]
    assert shown(LABELS[1:], named(LABELS)) == ["a", "b", "c"]


def test_half_a_cluster_does_not_get_its_name_and_no_name_is_lost():
    halved = np.where(np.arange(len(LABELS)) < 2500, 3, LABELS)
    given = with_name(named(LABELS), "half", halved == 3)
    assert shown(halved, given) == ["", "b", "c", "half"]
    assert shown(LABELS, given) == ["a", "b", "c"]


def test_a_name_can_be_changed_or_cleared():
    given = with_name(with_name(named(LABELS), "", LABELS == 0), "new", LABELS == 1)
    assert (shown(LABELS, given), len(given)) == (["", "new", "c"], 3)
