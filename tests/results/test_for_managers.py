import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from softmeans import analyse
from softmeans.charts.clusters import distribution_film, profile_film
from softmeans.charts.palette import Legend
from softmeans.charts.projections import discriminants, map_pair
from softmeans.charts.view import make_view
from softmeans.documents.report import report
from softmeans.results import describe, merged, rules_for, split, suggested_names
from softmeans.results.describing.distribution import distribution_of
from softmeans.results.describing.measures import measures_of
from softmeans.results.describing.tables import comparison_table
from softmeans.tables import Recipe, default_recipe, generate, prepare, table_from

GROUP = np.repeat([0, 1, 2], [300, 200, 100])


def clustered_by(frame, columns, k, method="kmeans"):
    table = table_from(frame)
    recipe = replace(default_recipe(table), columns=tuple(columns))
    return analyse(prepare(table, recipe), k, method=method)


@pytest.fixture(scope="module")
def shop():
    rng = np.random.default_rng(0)
    return pd.DataFrame(
        {
            "customer id": [f"C{n:05}" for n in range(600)],
            "income": rng.normal(np.array([30e3, 80e3, 80e3])[GROUP], 5e3).round(),
            "children": np.array([1, 0, 3])[GROUP],
            "age": np.where(rng.random(600) < 0.1, np.nan, rng.normal(30 + 10 * GROUP, 5).round()),
            "revenue": rng.exponential(100 + 300 * GROUP).round(2),
            "responded": (rng.random(600) < np.array([0.07, 0.97, 0.3])[GROUP]).astype(int),
            "channel": rng.choice(["web", "store", "phone"], 600),
            "noise": rng.normal(size=600),
        }
    )


@pytest.fixture(scope="module")
def found(shop):
    result = clustered_by(shop, ["income", "children"], 3)
    assert_array_equal(result.labels, GROUP)
    return result


def lines_of(analysis, statistic, form="values"):
    table = getattr(comparison_table(analysis, measures_of(analysis), statistic), form)
    return table.set_index("Column").drop(columns="Separation")


def test_every_column_is_summed_up_as_a_pivot_table_would(shop, found):
    means, medians, totals = (lines_of(found, name) for name in ("mean", "median", "total"))
    groups = shop.groupby(GROUP)
    assert_allclose(means.loc["age"], [*groups["age"].mean(), shop["age"].mean()])
    assert_allclose(medians.loc["revenue"][:3], groups["revenue"].median())
    assert_allclose(totals.loc["revenue"][:3], groups["revenue"].sum() / shop["revenue"].sum())
    assert_allclose(
        means.loc["channel = web"][:3], (shop["channel"] == "web").groupby(GROUP).mean()
    )
    assert "noise" in set(means.index) - set(totals.index)
    assert not any("customer" in heading for heading in means.index)


def test_flags_read_as_percentages(shop, found):
    rates = [f"{rate:.0%}" for rate in shop.groupby(GROUP)["responded"].mean()]
    assert lines_of(found, "mean", "text").loc["responded = 1"].tolist()[:3] == rates
    assert f"{rates[1]} have responded = 1" in describe(found)[1]


def test_sentences_and_the_table_write_each_average_alike(penguins):
    text = lines_of(penguins, "mean", "text")
    for j, sentence in enumerate(describe(penguins)):
        traits = re.findall(r"(?:igher|ower) (\S+) \((\S+) against (\S+) overall", sentence)
        assert traits
        for column, own, overall in traits:
            assert [own, overall] == text.loc[column].iloc[[j, -1]].tolist()


def test_columns_are_ranked_by_separation(found):
    ranked = {measure.column: measure.separation for measure in measures_of(found)}
    assert next(iter(ranked.items())) == ("children", pytest.approx(1, abs=0.01))
    assert ranked["income"] > ranked["revenue"] > 0.05 > max(ranked["noise"], ranked["channel"])


def test_a_tiny_cluster_does_not_choose_the_columns():
    X = np.random.default_rng(0).normal(size=(403, 80))
    X[:200, :10] += 4
    X[400:, 10:] += 9
    result = clustered_by(frame := pd.DataFrame(X).add_prefix("c"), frame, 3)
    assert result.sizes.tolist() == [200, 200, 3]
    shown = profile_film(result).panels[0].layout["yaxis"]["ticktext"]
    assert set(shown[:10]) == {f"c{j}" for j in range(10)}


def test_rings_are_told_apart_by_their_spread():
    outer, inner = sorted(describe(analyse(generate("rings", 400, 2, 0.5), 2, method="kernel")))[
        ::-1
    ]
    assert "more spread out" in outer
    assert "less spread out" in inner


def test_names_say_what_sets_each_cluster_apart(found):
    assert suggested_names(found) == [
        "Low income",
        "Low children, high income",
        "Very high children, high income",
    ]


def test_plain_clusters_get_plain_rules(found):
    poor, childless, large = rules_for(found)
    assert (childless.text, childless.recall, childless.precision) == ("children is 0", 1, 1)
    assert (len(poor.conditions), len(large.conditions), poor.precision) == (1, 1, 1)


def test_a_rule_scores_what_its_words_would_pick(shop):
    result = clustered_by(shop, ["age", "revenue", "noise", "channel"], 5)
    for j, rule in enumerate(rules_for(result)):
        picked = np.ones(600, bool)
        for clause in rule.text.replace(",", "").split(" and "):
            column, tests = clause.split(" ", 1)
            for test in tests.split(" but "):
                how, value = test.replace("−", "-").rsplit(" ", 1)
                sign = {"above": ">", "up to": "<=", "is": "==", "is not": "!="}[how]
                picked &= shop.eval(
                    f"{column} {sign} {value if column != 'channel' else repr(value)}"
                )
        right = (picked & (result.labels == j)).sum()
        assert (rule.recall, rule.precision) == (right / result.sizes[j], right / picked.sum())


@pytest.mark.parametrize("column", ["children", "channel", "revenue", "age"])
def test_a_distribution_counts_every_value_once(found, column):
    distribution = distribution_of(found, column)
    assert_allclose(distribution.shares.sum(axis=1), 1)
    assert len(distribution_film(found, column, Legend.plain(3)).panels[0].traces) == 3


def test_a_bin_holds_what_its_label_says(shop, found):
    distribution = distribution_of(found, "revenue")
    low, high = (float(end) for end in distribution.bins[2].split(" to under "))
    inside = shop["revenue"].between(low, high, "left")
    assert_allclose(distribution.shares[:, 2], inside.groupby(GROUP).mean())


def test_a_merger_takes_no_row_from_a_third_cluster():
    result = analyse(generate("uniform", 2000), 6, method="mixture")
    joined = merged(result, 1, 2)
    assert joined.sizes[0] == result.sizes[[1, 2]].sum()
    assert_array_equal(joined.labels == 0, np.isin(result.labels, [1, 2]))
    assert_array_equal(joined.assign(result.prepared.table), joined.labels)


def test_a_split_undoes_a_merger(found):
    again = split(merged(found, 1, 2), int(merged(found, 1, 2).labels[-1]))
    assert_array_equal(again.labels, found.labels)
    assert "by hand" in again.headline


def test_impossible_edits_are_refused(shop):
    result = clustered_by(shop, ["children"], 3)
    with pytest.raises(ValueError, match="all alike"):
        split(result, 0)
    with pytest.raises(ValueError, match="different clusters"):
        merged(result, 1, 1)


def test_the_separating_view_shows_what_principal_components_hide():
    rng, side = np.random.default_rng(0), np.arange(400) % 2
    X = rng.normal(size=(400, 4)) * [9, 9, 9, 0.2] + np.outer(side, [0, 0, 0, 2])
    prepared = prepare(table_from(pd.DataFrame(X, columns=[*"abcd"])), Recipe((*"abcd",), "none"))
    view = make_view(prepared, discriminants(prepared, side))
    assert_array_equal(view.dots[:, 0] > 0, side)
    assert view.layout["xaxis"]["title"]["text"] == "Best separation<br>more d"
    assert abs(np.corrcoef(make_view(prepared).dots[:, 0], side)[0, 1]) < 0.2


def test_longitude_goes_across(shop):
    frame = shop[["age", "noise", "revenue"]].set_axis(["lat", "Longitude", "long jump"], axis=1)
    assert map_pair(clustered_by(frame, frame, 2).prepared) == (1, 0)


def test_a_selection_takes_rows_that_are_not_drawn_too(shop, found):
    view = make_view(found.prepared).thinned(50)
    rows = view.rows_within([(0, 2.5), (1e6, 2.5), (1e6, 4), (0, 4)])
    assert_array_equal(rows, np.flatnonzero(GROUP == 2))
    assert view.rows_within([view.dots[7]]).tolist() == [view.sample[7]]


def test_the_report_holds_no_row_unless_asked(shop, found):
    view, legend = make_view(found.prepared), Legend.plain(3)
    private, whole = (report(view, found, legend, with_rows=asked) for asked in (False, True))
    private, whole = (page.split("<script>")[0] for page in (private, whole))
    assert not any(name in private for name in shop["customer id"])
    assert any(name in whole for name in shop["customer id"])
    assert ("Row 1" in whole, "Row 1" in private) == (True, False)
    assert sum(f"{income:.0f}" in private for income in shop["income"]) < 10
