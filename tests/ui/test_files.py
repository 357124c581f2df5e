"""Nothing that the visitor has done is lost along the way."""

import io
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from softmeans import analyse
from softmeans.results.saving import to_bytes
from softmeans.tables import load_example

PENGUINS = load_example("penguins").frame
CSV = PENGUINS.rename(columns={"body_mass_g": "масса"}).to_csv(index=False).encode("cp1251")
NAMES = ["Adelie", "Gentoo", "Chinstrap"]


def names(person):
    return [box.value for box in person.go("results").app.text_input]


@pytest.fixture
def at_work(visitor):
    def begin(data=CSV, name="birds.csv"):
        person = visitor("data").upload(data, name).set("Scaling", "robust").go("results")
        person.set("Clusters from", "mixture").set("Clusters, K", 3)
        for j, text in enumerate(NAMES):
            person.app.text_input[j].set_value(text).run()
        return person.go("data")

    return begin


def is_intact(person):
    return person.state.scene.recipe.scaling == "robust" and names(person) == NAMES


@pytest.mark.parametrize(("label", "value"), [("Encoding", "windows-1251"), ("Decimal mark", ".")])
def test_reading_it_differently_keeps_the_work(at_work, label, value):
    person = at_work().set(label, value)
    assert person.control("Scaling").value == "robust"
    assert is_intact(person)


def test_a_wrong_header_row_can_be_taken_back(at_work):
    person = at_work().set("Header row", 2).go("results").go("data").set("Header row", 1)
    assert is_intact(person)


def test_a_refused_sheet_loses_nothing(at_work):
    with pd.ExcelWriter(book := io.BytesIO(), engine="xlsxwriter") as writer:
        PENGUINS.to_excel(writer, sheet_name="birds", index=False)
        pd.DataFrame({"note": ["Weighed at dawn"]}).to_excel(
            writer, sheet_name="notes", index=False
        )
    person = at_work(book.getvalue(), "book.xlsx").set("Sheet", "notes")
    assert "could not be read that way, and stays as it was" in person.text
    assert is_intact(person)


def test_a_look_at_an_example_loses_nothing(at_work):
    person = at_work().set("Data to use", "Example").go("results").set("Clusters from", "kmeans")
    assert is_intact(person.go("data").set("Data to use", "Your file"))


@pytest.mark.parametrize("name", ["empty.csv", "broken.softmeans"])
def test_after_a_refusal_the_earlier_file_keeps_its_controls(at_work, name):
    person = at_work().upload(b"a,b\n", name)
    assert f"{name} was not loaded" in person.text.replace("\u2060", "")
    assert "is still in use" in person.text
    person.control("Dismiss").click().run()
    assert not person.app.error
    assert is_intact(person.set("Encoding", "windows-1251"))


def test_names_follow_their_rows_when_a_refit_renumbers_them(visitor):
    rng = np.random.default_rng(0)
    frame = pd.DataFrame({"a": np.repeat([0, 50], [60, 50]) + rng.normal(size=110)})
    frame["b"] = np.where(np.arange(110) < 15, np.nan, rng.normal(size=110))
    person = visitor("data", result="kmeans", k=2).upload(frame.to_csv(index=False).encode())
    person.set("Scaling", "none").go("results").app.text_input[0].set_value("Low").run()
    assert names(person.go("data").set("Where a value is missing", "drop")) == ["", "Low"]


def test_another_file_does_not_get_the_names(at_work):
    person = at_work().upload(PENGUINS[::-1].to_csv(index=False).encode())
    assert names(person) == ["", "", ""]


def test_a_saved_file_opens_with_no_refit_and_can_be_refitted_and_gone_back_to(visitor):
    result = analyse(PENGUINS, 3, method="kmeans").named(NAMES)
    fit = replace(result.fit, summary="As it was saved.")
    person = visitor("data").upload(to_bytes(replace(result, fit=fit)), "a.softmeans")
    assert names(person) == NAMES
    assert "As it was saved." in person.text
    assert (
        names(person.go("data").set("Data to use", "Example").set("Data to use", "Your file"))
        == NAMES
    )
    assert "As it was saved." in person.text
    assert "3 clusters from k-means" in person.go("data").set("Scaling", "none").go("results").text
    assert "As it was saved." in person.set("Clusters from", "saved file").text


def test_a_model_alone_scores_the_table_that_is_loaded(visitor):
    model = analyse(PENGUINS).named(NAMES).scorer
    gentoo = PENGUINS[PENGUINS["species"] == "Gentoo"].dropna().to_csv(index=False).encode()
    person = visitor("data").upload(gentoo).upload(to_bytes(model), "m.softmeans").go("results")
    assert person.app.dataframe[0].value["rows"].tolist() == [0, 119, 0]
    assert "“Gentoo” has 100%" in person.text


def test_a_total_is_put_back_and_another_table_is_chosen(visitor):
    text = "day,n\nMon,1.5\nTue,4\n\ntown,a,b\nA,10,5\nB,22,7\nC,31,9\nD,8,1\nTotal,71,22\n"
    person = visitor("data").upload(text.encode())
    assert len(person.state.table.frame) == 4
    assert len(person.set("Put back rows that were left out", [10]).state.table.frame) == 5
    assert list(person.set("Table", 1).state.table.frame) == ["day", "n"]


def test_hidden_rows_have_a_switch(visitor):
    with pd.ExcelWriter(book := io.BytesIO(), engine="xlsxwriter") as writer:
        PENGUINS.to_excel(writer, index=False)
        writer.sheets["Sheet1"].set_row(9, options={"hidden": True})
    person = visitor("data").upload(book.getvalue(), "book.xlsx")
    assert len(person.set("Read the 1 hidden row", False).state.table.frame) == len(PENGUINS) - 1


def test_a_model_opened_after_a_saved_analysis_does_not_take_that_for_a_table(visitor):
    result = analyse(PENGUINS)
    person = visitor("data").upload(to_bytes(result), "a.softmeans")
    person.upload(to_bytes(result.scorer), "m.softmeans").go("results")
    assert "saved without its rows" in person.text
    assert not person.app.error
