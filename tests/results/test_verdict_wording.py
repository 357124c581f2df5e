import numpy as np
from sklearn.datasets import make_circles

from algorithms import choose_k
from softmeans.results.verdict_wording import caveats, curve_caveats, reasons
from tests.algorithms.cases import three_blobs, unit_square


def test_a_plain_case_has_no_caveat_and_every_criterion_agrees():
    choice = choose_k(three_blobs())
    assert [reason.split(":")[0] for reason in reasons(choice).values()] == ["Agrees"] * 4
    assert caveats(choice) == curve_caveats(choice) == []


def test_the_silhouette_cannot_say_none():
    assert "undefined at K = 1" in reasons(choose_k(unit_square()))["silhouette"]


def test_a_short_range_and_a_trimmed_one_say_so():
    assert "more clusters than the range" in caveats(choose_k(three_blobs(), k_max=2))[0]
    (trimmed,) = curve_caveats(choose_k(three_blobs()[:10], k_max=11))
    assert trimmed == "The range was trimmed to K = 10: the data has only 10 distinct rows."


def test_rings_get_a_caveat():
    rings, _ = make_circles(400, noise=0.04, factor=0.4, random_state=1)
    assert "ring" in caveats(choose_k(rings, 4))[0]


def test_each_sample_is_stated():
    large = np.random.default_rng(0).normal(size=(12_000, 1)) + np.tile([[0], [9]], (6000, 1))
    choice = choose_k(large, k_max=3)
    assert "sample of 5,000 of the 12,000 rows" in caveats(choice)[0]
    assert curve_caveats(choice) == ["The curves use a sample of 10,000 rows."]
