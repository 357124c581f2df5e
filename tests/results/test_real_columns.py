"""Categories, gaps and unusual rows, from a data frame to what is said and exported."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from algorithms import adjusted_rand
from softmeans import analyse, results
from softmeans.charts.palette import NEUTRAL, Legend, rgb
from softmeans.charts.view import make_view
from softmeans.documents.report import report
from softmeans.tables import Recipe, prepare, table_from

TRUTH = np.arange(300) % 3
WORDS = np.array(["Bus", "Car", "Tram", "On foot"])


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def survey(rng):
    usual = (TRUTH[:, None] + np.arange(8)) % 4
    answers = WORDS[np.where(rng.random((300, 8)) < 0.8, usual, rng.integers(4, size=(300, 8)))]
    return pd.DataFrame(answers).add_prefix("q").mask(rng.random((300, 8)) < 0.05)


def measured(rng):
    centers = np.array([[0, 0, 0, 0], [7, 7, 7, 7], [14, -7, 14, -7]])
    return pd.DataFrame(rng.normal(size=(300, 4)) + centers[TRUTH], columns=[*"abcd"])


@pytest.mark.parametrize(("k", "method"), [(None, None), (3, None), (3, "mixture"), (3, "kmeans")])
def test_a_file_of_categories_alone(rng, tmp_path, k, method):
    survey(rng).to_csv(tmp_path / "survey.csv", index=False)
    found = analyse(tmp_path / "survey.csv", k, method=method)
    assert adjusted_rand(found.labels + 1, TRUTH) > 0.95
    assert "more often q" in " ".join(results.describe(found)).lower()
    assert_array_equal(found.assign(tmp_path / "survey.csv"), found.labels)


@pytest.mark.parametrize(("k", "method"), [(None, None), (3, None), (3, "mixture")])
def test_a_file_of_rating_words_alone(rng, k, method):
    scale = np.array(["Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree"])
    leaning = 2 * ((TRUTH[:, None] + np.arange(9)) % 3) + rng.normal(size=(300, 9)) * 0.8
    frame = pd.DataFrame(scale[leaning.round().clip(0, 4).astype(int)]).add_prefix("q")
    found = analyse(frame, k, method=method)
    assert adjusted_rand(found.labels + 1, TRUTH) > 0.95
    # Alone, these two rows would be on a shorter scale, or on none.
    assert_array_equal(found.assign(frame[:2]), found.labels[:2])


def test_a_mixture_gives_a_category_its_own_shares_and_ignores_a_level_that_is_new(rng):
    frame = survey(rng)
    found = analyse(frame, 3, method="mixture")
    centers = results.centers_table(found)
    for j in range(3):
        answered = frame["q0"].notna().to_numpy()
        share = np.average(
            (frame["q0"] == "Tram")[answered], weights=found.memberships[answered, j]
        )
        assert centers["q0 = Tram"][j] == pytest.approx(share, abs=1e-3)
    assert_array_equal(found.assign(frame.assign(q1="Unsure")), found.assign(frame.assign(q1=None)))


@pytest.mark.parametrize(("k", "method"), [(None, None), (3, "mixture")])
def test_gaps_cost_no_row_and_do_not_pull_centres_to_the_median(rng, k, method):
    whole = measured(rng)
    gappy = whole.mask((rng.random((300, 4)) < 0.3) & [False, True, True, True])
    found = analyse(gappy, k, method=method)
    assert adjusted_rand(found.labels, TRUTH) == 1
    centers = results.centers_table(found)[[*"abcd"]]
    assert_allclose(centers, whole.groupby(found.labels).mean(), atol=0.25)


def test_a_category_that_is_not_clustered_by_describes_the_clusters(rng):
    frame = measured(rng).assign(
        shop=np.where(TRUTH == 1, "web", "town"), coin=rng.choice([*"HT"], 300)
    )
    found = analyse(frame)
    assert found.prepared.recipe.columns == (*"abcd",)
    sentences = results.describe(found)
    assert sentences[found.labels[1]].endswith("100% have shop = web, against 33% overall.")
    assert "coin" not in " ".join(sentences)


def test_a_rare_flag_is_no_segment(rng):
    found = analyse(measured(rng).assign(complained=(np.arange(300) < 6).astype(int)))
    assert adjusted_rand(found.labels, TRUTH) == 1


def test_an_unusual_row_is_listed_marked_drawn_grey_and_kept_out_of_the_figures(rng):
    frame = measured(rng)
    frame.loc[7, "a"] = 90_000
    found = analyse(frame)
    assert (
        np.flatnonzero(found.unusual).tolist() == np.flatnonzero(found.labels < 0).tolist() == [7]
    )
    assert sorted(found.sizes) == [99, 100, 100]
    assert np.flatnonzero(np.isnan(found.silhouette)).tolist() == [7]
    assert results.unusual_rows(found)[["row", "a"]].to_numpy().tolist() == [[8, 90_000]]
    row = results.label_rows(found).frame.loc[7]
    assert pd.isna(row["cluster"])
    assert row["left out because"].startswith("unusual")
    assert results.overlaps(found).min() > 0.95

    view, legend = make_view(found.prepared), Legend.plain(3)
    assert_array_equal(view.cloud([found.memberships], legend).colors[0, [7]], rgb([NEUTRAL]))
    page = report(view, found, legend, with_rows=True)
    assert all(text in page for text in ("Unusual rows", "Why this split", found.finding.sentence))


def test_a_few_telling_columns_are_not_drowned(rng):
    idle = pd.DataFrame(rng.normal(size=(300, 200))).add_prefix("noise ")
    assert adjusted_rand(analyse(measured(rng).join(idle)).labels + 1, TRUTH) > 0.98


@pytest.mark.parametrize("method", ["recommended_at_k", "kmeans", "mixture"])
def test_tiny_values_left_unscaled(rng, method):
    table = table_from(measured(rng) * 1e-170)
    found = analyse(prepare(table, Recipe((*"abcd",), "none")), 3, method=method)
    assert adjusted_rand(found.labels, TRUTH) == 1
    assert_allclose(results.centers_table(found)["a"] * 1e170, [0, 7, 14], atol=0.3)
