import numpy as np
import pandas as pd
from sklearn.datasets import make_circles

from algorithms import choose_k
from softmeans import analyse
from softmeans.results.verdict_wording import curve_caveats
from tests.algorithms.cases import three_blobs, unit_square


def test_the_headline_says_how_real_the_clusters_are():
    assert analyse(three_blobs()).headline == (
        "3 clusters from the search for natural groups. "
        "They are separate natural groups; that finding is firm."
    )
    assert "convenient cut, which does not follow" in analyse(three_blobs(), 7).headline
    for method in "recommended_at_k", "kmeans", "mixture":
        assert "no natural groups" in analyse(unit_square(), 3, method=method).headline


def test_a_two_valued_column_is_named():
    rng = np.random.default_rng(0)
    found = analyse(pd.DataFrame({"bonus": rng.choice([0, 1000], 300), "x": rng.normal(size=300)}))
    assert "The only natural split is “bonus”" in found.headline
    assert found.headline.endswith("These clusters follow it.")
    assert analyse(found.prepared, 8).headline.endswith("These clusters are a convenient cut.")
    assert found.sizes.tolist() == found.prepared.table.frame["bonus"].value_counts().tolist()


def test_a_plain_case_has_no_caveat():
    assert analyse(three_blobs()).notes == ()
    assert curve_caveats(choose_k(three_blobs())) == []


def test_a_trimmed_range_says_so():
    (trimmed,) = curve_caveats(choose_k(three_blobs()[:10], k_max=11))
    assert trimmed == "The range was trimmed to K = 10: the data has only 10 distinct rows."


def test_rings_get_a_caveat():
    rings, _ = make_circles(400, noise=0.04, factor=0.4, random_state=1)
    assert "ring" in analyse(rings).notes[0]


def test_ignored_columns_and_repeated_rows_are_stated():
    X = np.c_[three_blobs(), np.random.default_rng(5).normal(size=(len(three_blobs()), 3))]
    repeats, ignored = analyse(pd.DataFrame(np.tile(X, (2, 1)), columns=[*"abcde"])).notes
    assert f"{len(X)} repeated rows" in repeats
    assert "Ignored “c”, “d” and “e”" in ignored


def test_a_sample_is_stated_only_if_it_is_one():
    large = np.random.default_rng(0).normal(size=(12_000, 1)) + np.tile([[0], [9]], (6000, 1))
    assert "sample of 5,000 of the 12,000 rows" in analyse(large).notes[0]
    assert curve_caveats(choose_k(large, k_max=3)) == ["The curves use a sample of 10,000 rows."]
    assert analyse(large[:2216]).notes == ()
