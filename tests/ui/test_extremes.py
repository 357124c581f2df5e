"""Every control on every page, driven to its ends, on each kind of data."""

import re
from copy import deepcopy

import numpy as np
import pandas as pd
import pytest

from softmeans.results import METHODS
from softmeans.ui.state.choices import Choices
from softmeans.ui.state.scene import TABS

PAGES = ["home", "data", "kmeans", "mixtures", "temperature", "choose_k", "results"]
NOT_A_NUMBER = re.compile(r"\b(nan|inf|None)\b|NaN|Infinity")
rng = np.random.default_rng(0)


def csv(**columns):
    return pd.DataFrame(columns).to_csv(index=False).encode()


def two_groups(n):
    return (rng.normal(size=n) + 6 * (np.arange(n) % 2)).round(3)


TABLES = {
    "five rows": csv(a=[1.5, 2.5, 9.1, 8.7, 4.2], b=[3.1, 1.2, 7.7, 8.1, 0.3]),
    "one column": csv(height=two_groups(60)),
    "three distinct rows": csv(a=[0.5, 1.5, 7.5] * 4, b=[1.5, 0.5, 3.5] * 4),
    "twin columns far from zero": csv(a=1.7e9 + (same := two_groups(40)), b=same),
    "more columns than rows": csv(**{f"m{j}": two_groups(8) for j in range(12)}),
    "customers": csv(
        customer_id=np.arange(1000, 1080),
        town=rng.choice(["North", "South", "<b>East</b>"], 80),
        spend=np.exp(two_groups(80)).round(2),
        age=np.where(rng.random(80) < 0.1, np.nan, rng.integers(18, 80, 80)),
        rating=rng.integers(1, 6, 80),
    ),
}


def expected_refusal(person):
    """The words that must stand in place of the chart, in the few scenes that allow none."""
    scene = person.state.scene
    if scene.recipe and not scene.recipe.columns:
        return "No columns are chosen"
    return None


def check(person, where):
    assert not person.app.exception, where
    films = person.films
    refusals = [info.value.replace("\\", "") for info in person.app.info]
    if expected := expected_refusal(person):
        assert [expected in refusal for refusal in refusals] == [True], where
    else:
        assert (bool(films), refusals) == (True, []), where
    words = [person.text.replace("None keeps", "")]
    for film in films:
        timeline = film["timeline"] or {"captions": [], "ticks": []}
        assert len(timeline["captions"]) == len(timeline["ticks"]), where
        words += timeline["captions"] + timeline["ticks"]
        for block in (block for sheet in film["sheets"] for block in sheet):
            words += [block["title"], *block["lines"], *map(" ".join, block["table"])]
        for panel in film["panels"]:
            words += [panel["title"], panel["note"]]
            assert panel["cloud"] or panel["traces"] or panel["marks"] or panel["tool"], where
            for name in ("xaxis", "yaxis"):
                low, high = panel["layout"][name]["range"]
                assert low != high, where
            if dots := [trace for trace in panel["traces"] if "hovertemplate" in trace]:
                words += [" ".join(map(str, trace.get("hovertext", []))) for trace in dots]
            if panel["cloud"]:
                assert np.isfinite(panel["cloud"]["points"]).all(), where
            for mark in panel["marks"]:
                places = mark["corners" if mark["kind"] == "shading" else "points"]
                assert np.isfinite(places).any() or mark["kind"] == "markers", where
    assert not NOT_A_NUMBER.search(" ".join(words)), where


def extremes(widget):
    """The values that push a control to its ends. A short list of options is tried whole."""
    match widget.type:
        case "button" | "toggle":
            return [True]
        case "number_input" if widget.value is None:  # the open end of a filter
            return [-1e15 if widget.label.endswith("from") else 1e15]
        case "number_input" | "slider":
            return [type(widget.value)(end) for end in (widget.min, widget.max)]
        case "multiselect":
            return [[], widget.options]
        case "button_group" if isinstance(widget.value, list):  # clusters, to split or to merge
            return [[0], [0, 1][: len(widget.options)]]
        case "select_slider":
            ends = (widget.options[0], widget.options[-1])
            return [type(widget.value)(end.strip("×").replace(",", "")) for end in ends]
    options = widget.options
    return options if len(options) <= 7 else [options[0], options[-1]]


def drive(person, page, seen):
    """Tries each control not yet seen, and then whichever controls that reveals."""
    seen |= {"Use the recommendation", "Use this fit", "Try kernel k-means"}  # these leave the page
    seen.add("Forget everything")
    labels = [w.label for w in person.controls if not w.disabled and w.label not in seen]
    seen.update(labels)
    scene, choices, drawings = (
        person.state.scene,
        deepcopy(person.state.choices),
        person.state.drawings,
    )
    for label in labels:
        for value in extremes(person.control(label)):
            person.set(label, value)
            check(person, f"{page}: {label} = {value}")
            drive(person, page, seen)
            person.state.scene, person.state.choices = scene, deepcopy(choices)
            person.state.drawings = drawings
            person.go(page)


@pytest.mark.parametrize("page", PAGES)
@pytest.mark.parametrize("kind", TABLES)
def test_an_upload_on_every_page(visitor, kind, page):
    person = visitor("data").upload(TABLES[kind])
    assert person.state.scene.data == "upload"
    check(person.go(page), page)
    # The other sources and the reader's overrides replace the table, so they have their own tests.
    drive(person, page, {"Data to use", "Encoding", "Separator", "Header row", "Decimal mark"})


@pytest.mark.parametrize("kind", TABLES)
def test_every_tab_of_results(visitor, kind):
    person = visitor("data", result="profiles", k=2).upload(TABLES[kind])
    person.state.choices = Choices(fit_k_max=2, fit_test=True, fit_models="EII")
    for detail in (detail for tab in TABS.values() for detail in tab):
        person.state.scene = person.state.scene.changed(detail=detail)
        check(person.go("results"), detail)
        for table in person.app.dataframe:
            assert not NOT_A_NUMBER.search(table.value.to_csv()), detail


@pytest.mark.parametrize("page", [*PAGES, "lessons", "picture"])
def test_generated_data_on_every_page(visitor, page):
    person = visitor(page, rows=100)
    check(person, page)
    drive(person, page, set())


@pytest.mark.parametrize("page", PAGES)
@pytest.mark.parametrize("data", ["uniform", "rings", "penguins"])
def test_other_built_in_data(visitor, data, page):
    check(visitor(page, data=data, rows=200), page)


@pytest.mark.parametrize("k", [1, 50])
@pytest.mark.parametrize(
    ("page", "settings"),
    [
        ("kmeans", {"show": "versus"}),
        ("kmeans", {"show": "restarts"}),
        ("kmeans", {"method": "kernel"}),
        ("mixtures", {"start": "best"}),
        ("temperature", {"centres": "refitted"}),
        *(("results", {"result": name}) for name in METHODS),
    ],
)
def test_each_mode_at_both_ends_of_k(visitor, page, settings, k):
    check(visitor(page, rows=50, k=k, **settings), page)


@pytest.mark.parametrize("label", ["Encoding", "Separator", "Header row", "Decimal mark"])
def test_each_override_of_the_reader(visitor, label):
    person = visitor("data").upload(TABLES["customers"])
    for value in extremes(person.control(label)):
        check(person.set(label, value), f"{label} = {value}")
