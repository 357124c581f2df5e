import json

import numpy as np
import pandas as pd
import pytest

import softmeans
from softmeans.results import METHODS
from softmeans.ui.work import memory
from tests.algorithms.cases import ROOT, same_partition

SMALL = b"a,b\n1.5,2.5\n1.7,2.1\n8.5,9.5\n8.1,9.9\n1.2,2.2\n8.8,9.1\n"
PAGES = ["home", "kmeans", "mixtures", "temperature", "choose_k", "results", "lessons"]


def cloud(person):
    return person.picture


def test_settings_survive_a_page_switch(visitor):
    person = visitor("mixtures").set("Clusters, K", 6).set("Shape", "diag")
    assert person.go("kmeans").control("Clusters, K").value == 6
    assert person.go("data").go("mixtures").control("Shape").value == "diag"


def test_every_page_names_the_shared_data(visitor):
    person = visitor("data").upload(SMALL, "visits.csv")
    for page in PAGES:
        links = [link.proto.label for link in person.go(page).app.get("page_link")]
        assert (r"visits\.csv · 6 rows" in links) == (page != "lessons")  # which bring their own


def test_a_refused_file_leaves_the_loaded_data_in_place(visitor):
    person = visitor("data").upload(SMALL).upload(b"a,b\n", "empty.csv")
    assert "empty.csv was not loaded" in person.text
    assert len(cloud(person.go("kmeans"))["rows"]) == 6


def test_an_ambiguous_file_asks_and_then_loads(visitor):
    rows = "".join(f"{n % 7 + 1},{100 + 37 * n}\t{n % 5 + 1},{900 - 31 * n}\n" for n in range(20))
    person = visitor("data").upload(f"a\tb\n{rows}".encode())
    assert person.state.table is None
    person.set("Decimal mark", ",")
    assert person.state.table.frame["a"][0] == 1.1


def test_an_upload_keeps_its_preparation_while_an_example_is_showing(visitor):
    person = visitor("data").upload(SMALL).set("Scaling", "robust")
    assert person.set("Data to use", "Example").control("Scaling").value == "standard"
    assert person.set("Data to use", "Your file").control("Scaling").value == "robust"


def test_one_visitor_never_sees_anothers_upload(visitor):
    visitor("data").upload(SMALL)
    other = visitor("kmeans", data="upload")
    assert len(cloud(other)["rows"]) == 500
    assert other.state.table is None


def test_two_large_files_that_differ_in_one_cell_give_their_own_results(visitor):
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(120_000, 2)), columns=["a", "b"])
    person = visitor("data").upload(frame.to_csv(index=False).encode()).go("kmeans")
    first = person.films[0]["timeline"]["captions"][-1]
    frame.loc[77_777, "a"] = 40
    person.upload(frame.to_csv(index=False).encode())
    assert person.films[0]["timeline"]["captions"][-1] != first
    assert 77_778 in cloud(person)["rows"]


def test_a_cluster_has_one_colour_on_every_page(visitor):
    person = visitor("kmeans", data="faithful")
    hard = cloud(person)["colors"][-1].astype(int)
    for page, state in [("mixtures", -1), ("temperature", 0), ("choose_k", 0), ("results", 0)]:
        colors = cloud(person.go(page))["colors"][state]
        assert np.mean(np.abs(colors - hard).max(axis=1) < 30) > 0.95, page


def test_k_is_held_to_the_distinct_rows_with_a_note(visitor):
    person = visitor("data", k=4).upload(b"a,b\n" + b"0.5,1.5\n1.5,0.5\n7.5,3.5\n" * 4).go("kmeans")
    assert person.control("Clusters, K").value == 3
    assert "only 3 distinct rows" in person.text


def test_one_click_takes_the_verdict_and_its_partition_to_results(visitor):
    person = visitor("choose_k", data="stretched", clusters=3, result="kmeans")
    verdict = cloud(person)["members"][0, :, 0]
    person.set("Use the recommendation", True)
    assert person.state.page == "results"
    assert np.array_equal(cloud(person)["members"][0, :, 0], verdict)


def test_the_picture_at_any_k_is_the_partition_that_results_gives(visitor):
    person = visitor("choose_k", data="wine", result="kmeans", k=5)
    at_five = cloud(person)["members"][5, :, 0]
    assert np.array_equal(cloud(person.go("results"))["members"][0, :, 0], at_five)


def test_names_are_kept_and_reach_the_picture(visitor):
    person = visitor("results", data="faithful")
    person.app.text_input[0].set_value("<b>Long</b>").run()
    assert cloud(person.go("data").go("results"))["names"] == [
        "1: &lt;b&gt;Long&lt;/b&gt;",
        "Cluster 2",
    ]


def test_painting_without_a_mouse_and_undo(visitor):
    person = visitor("data").set("Data to use", "Draw").set("Dab here", True)
    painted = len(cloud(person)["rows"])
    person.set("x", 2.0).set("Dab here", True)
    assert len(cloud(person)["rows"]) > painted
    assert len(cloud(person.set("Undo", True))["rows"]) == painted


def test_the_canvas_ignores_how_the_drawing_is_prepared(visitor):
    person = visitor("data").set("Data to use", "Draw").set("Dab here", True)
    painted = cloud(person)["points"]
    assert np.array_equal(cloud(person.set("Scaling", "standard"))["points"], painted)


def test_memory_holds_a_bounded_number_of_results(visitor):
    person = visitor("kmeans", rows=50)

    def held_after(changes):
        for _ in range(changes):
            person.set("New start", True)
        return sum(map(len, person.state.memory.values()))

    assert held_after(20) == held_after(5)


@pytest.mark.parametrize(("lifetime", "kept"), [(1e9, True), (0, False)])
def test_memory_lets_old_results_go(visitor, monkeypatch, lifetime, kept):
    person = visitor("mixtures", rows=50)
    monkeypatch.setattr(memory, "LIFETIME", lifetime)
    assert bool(person.go("data").state.memory.get("softmeans.ui.work.fits.em_from")) == kept


def test_names_outlive_a_setting_that_leaves_the_clusters_as_they_were(visitor):
    person = visitor("results", data="faithful")
    person.app.text_input[0].set_value("Long").run()
    person.go("choose_k").set("Search up to", 6)
    assert cloud(person.go("results"))["names"][0] == "1: Long"


def test_each_new_start_gives_a_new_gallery(visitor):
    person = visitor("kmeans", show="restarts", k=9)
    first = [panel["title"] for panel in person.films[0]["panels"]]
    assert [panel["title"] for panel in person.set("New start", True).films[0]["panels"]] != first


def test_a_wide_table_gets_a_shape_that_it_can_bear(visitor):
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(20, 30))).add_prefix("gene ")
    person = visitor("data").upload(frame.to_csv(index=False).encode()).go("mixtures")
    assert person.control("Shape").value == "diag"


@pytest.mark.parametrize(("k", "query"), [(None, {}), (4, {"result": "recommended_at_k", "k": 4})])
def test_the_front_door_gives_what_the_page_shows(visitor, k, query):
    path = ROOT / "softmeans/tables/examples/penguins.csv"
    shown = cloud(visitor("data", **query).upload(path.read_bytes()).go("results"))
    labels = softmeans.analyse(path, k).labels
    assert np.array_equal(shown["rows"] - 1, np.flatnonzero(labels >= 0))
    assert np.array_equal(shown["members"][0, :, 0], labels[labels >= 0])


@pytest.mark.parametrize("name", METHODS)
def test_every_method_is_offered_and_has_a_link(visitor, name):
    person = visitor("results", data="faithful", result=name)
    assert person.control("Clusters from").value == name
    assert np.bincount(cloud(person)["members"].ravel()) == pytest.approx([175, 97], abs=4)


@pytest.mark.parametrize(
    ("page", "query"),
    [
        ("kmeans", {"placed": "-4,5_-3,5_0,-3_9,9"}),
        ("kmeans", {"seed": 6}),
        ("mixtures", {"placed": "-4,5_-3,5_0,-3_4,2", "covariance": "diag"}),
        ("kmeans", {"method": "kernel", "data": "rings", "clusters": 2, "width": 1.4}),
    ],
)
def test_the_run_on_screen_goes_to_results_with_its_rows_and_colours(visitor, page, query):
    person = visitor(page, **query)
    played = cloud(person)
    taken = cloud(person.set("Use this fit", True))
    assert person.state.page == "results"
    assert same_partition(taken["members"][0, :, 0], played["members"][-1, :, 0])
    assert np.abs(taken["colors"][0] - played["colors"][-1]).max() <= 1
    best = cloud(person.set("Clusters from", "kmeans"))
    assert not same_partition(taken["members"][0, :, 0], best["members"][0, :, 0])


def test_the_verdict_on_rings_leads_to_kernel_k_means(visitor):
    person = visitor("choose_k", data="rings", clusters=2).set("Try kernel k-means", True)
    assert "2 clusters from kernel k-means" in person.text
    assert np.bincount(cloud(person)["members"].ravel()).tolist() == [250, 250]


@pytest.mark.parametrize(
    ("page", "query"), [("kmeans", {"method": "kernel"}), ("results", {"result": "kernel"})]
)
def test_kernel_k_means_states_its_limit(visitor, page, query):
    assert "up to 3,000. This data has 5,000" in visitor(page, rows=5000, **query).text


def test_the_example_and_the_shape_are_remembered(visitor):
    person = visitor("data", data="wine").set("Data to use", "Generate").set("Shape", "moons")
    assert person.set("Data to use", "Example").state.scene.data == "wine"
    assert person.set("Data to use", "Generate").state.scene.data == "moons"


@pytest.mark.parametrize(
    "page", ["data", "kmeans", "mixtures", "temperature", "choose_k", "results"]
)
def test_a_table_of_categories_alone_works_on_every_page(visitor, page):
    rng = np.random.default_rng(0)
    usual = np.arange(120)[:, None] % 2 * 2
    codes = np.where(rng.random((120, 5)) < 0.7, usual, rng.integers(4, size=(120, 5)))
    rows = np.array(["Disagree", "Neutral", "Agree", ""])[codes]
    text = "\n".join(map(",".join, [["pay", "hours", "team", "boss", "office"], *rows]))
    person = visitor("data").upload(text.encode()).go(page)
    assert not person.app.error
    assert len(person.picture["rows"]) == 120


def test_a_long_name_leaves_room_for_the_other_clusters(visitor):
    person = visitor("results", data="penguins")
    person.app.text_input[0].set_value("Small birds with short and deep bills").run()
    columns = json.loads(person.app.dataframe[0].proto.columns)
    assert "1: Small birds …" in person.app.dataframe[0].value
    assert "short and deep bills" in columns["1: Small birds …"]["help"]
