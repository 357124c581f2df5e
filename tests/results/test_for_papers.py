from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from pytest import approx
from scipy.stats import lognorm, norm

from algorithms import MODEL_CODES
from softmeans import analyse
from softmeans.charts.palette import Legend
from softmeans.charts.profiles import profiles_film
from softmeans.results import Method, split
from softmeans.results.methods.profiles import comparison_on
from softmeans.results.paper.estimates import estimates_of, estimates_table
from softmeans.results.paper.fits import fits_table, in_own_units, own_fit
from softmeans.results.paper.paragraph import methods_paragraph
from softmeans.tables import (
    Filter,
    Recipe,
    Steps,
    default_recipe,
    load_example,
    prepare,
    table_from,
)
from softmeans.version import VERSION


def prepared_from(source, **changes):
    table = table_from(source)
    return prepare(table, replace(default_recipe(table), **changes))


@pytest.mark.parametrize("scaling", ["standard", "robust", "none"])
def test_the_log_likelihood_is_in_the_datas_own_units(scaling):
    prepared = prepared_from(load_example("faithful"), scaling=scaling)
    table = fits_table(prepared, comparison_on(prepared).fits(2, ["VVV"]), {})
    assert table.values.loc[0, ["Log-likelihood", "BIC"]].tolist() == approx(
        [-1130.264, 2322.192], abs=2e-3
    )
    assert table.text.loc[0, "Log-likelihood"] == "−1,130.3"


def test_logs_and_gaps_are_allowed_for():
    rng = np.random.default_rng(0)
    frame = pd.DataFrame({"a": rng.lognormal(3, 1, 300), "b": rng.normal(50, 9, 300)})
    frame.loc[:40, "b"] = np.nan
    prepared = prepare(table_from(frame), Recipe(("a", "b"), log=("a",), missing="keep"))
    found = analyse(prepared, method=Method("profiles", 1, "diag"))
    a, b = frame["a"], frame["b"].dropna()
    of_a = lognorm(*lognorm.fit(a, floc=0))
    expected = of_a.logpdf(a).sum() + norm(*norm.fit(b)).logpdf(b).sum()
    assert in_own_units(own_fit(found), prepared)["Log-likelihood"] == approx(expected, abs=1e-3)
    values = [line.values[0, 0] for line in estimates_of(found, own_fit(found)).lines]
    assert values == approx([1, of_a.mean(), of_a.std(), b.mean(), b.std(ddof=0)], rel=2e-3)


@pytest.mark.parametrize("code", MODEL_CODES)
def test_a_picked_fit_is_the_one_that_is_listed(code):
    prepared = prepared_from(load_example("iris"))
    picked = own_fit(analyse(prepared, method=Method("profiles", 3, code)))
    again = prepared_from(load_example("iris"))
    listed = next(
        f for f in comparison_on(again).fits(4, MODEL_CODES) if (f.k, f.covariance) == (3, code)
    )
    assert (picked.bic, picked.entropy) == approx((listed.bic, listed.entropy))


@pytest.fixture(scope="module")
def birds():
    table = load_example("penguins")
    columns = (*table.features, "island", "sex")
    found = analyse(prepared_from(table, columns=columns), method=Method("profiles", 3, "EEI"))
    return found, estimates_of(found, own_fit(found))


def test_estimates_are_in_the_users_units_and_numbering(birds):
    found, estimates = birds
    frame, values = found.prepared.table.frame, estimates_table(found, estimates).values
    lines = values.set_index(["Column", "Parameter"]).sort_index()
    for heading, parameter, cells in [
        ("body_mass_g", "mean", frame["body_mass_g"]),
        ("island = Dream", "share", frame["island"] == "Dream"),
    ]:
        known = cells.notna().to_numpy() & (found.labels >= 0)
        weights = found.memberships[known]
        expected = cells[known].to_numpy(float) @ weights / weights.sum(axis=0)
        assert_allclose(lines.loc[(heading, parameter), "Estimate"], expected, rtol=5e-3, atol=1e-3)
    assert (values["Lower"] <= values["Estimate"] + 1e-6).all()
    assert (values["Estimate"] <= values["Upper"] + 1e-6).all()


def test_the_profile_plot_has_an_interval_on_every_point(birds):
    means, shares = profiles_film(*birds, Legend.plain(3)).panels
    assert "standard deviations" in means.layout["yaxis"]["title"]["text"]
    for trace in (*means.traces, *shares.traces):
        assert len(trace["error_y"]["array"]) == len(trace["y"])


def test_the_paragraph_has_what_it_takes_to_repeat_the_analysis():
    steps = Steps(filters=(Filter("alcohol", low=12),))
    table = load_example("wine")
    logged = tuple(table.features[:7])
    found = analyse(
        prepared_from(table, log=logged, steps=steps), method=Method("profiles", 2, "VEI")
    )
    text = methods_paragraph(found)
    parts = (
        "alcohol from 12",
        ", ".join(logged),
        "standardised",
        "VEI",
        "2 k-means",
        "seed 0",
        VERSION,
    )
    assert [part for part in (*parts, *table.features) if part not in text] == []
    assert "bootstrap" not in text
    assert own_fit(split(found, 0)) is None
    assert "by hand" in methods_paragraph(split(found, 0))
