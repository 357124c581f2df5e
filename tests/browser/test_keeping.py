"""Work outlives a refresh and a restart, and leaves nothing behind on the server."""

import sys
import time

import numpy as np
import pandas as pd
import psutil
import pytest
from playwright.sync_api import expect

from benchmarks.stage import IDLE, STREAMLIT_RUN, serve
from tests.browser.conftest import Tab

NAMES = ["Экономные", "Big spenders", "<b>Rare</b>"]
STORED = """() => new Promise((resolve) => {
  indexedDB.open("softmeans").onsuccess = ({ target: { result: database } }) => {
    const asked = database.transaction("files").objectStore("files").getAll();
    asked.onsuccess = () => resolve(asked.result.map((bytes) => bytes.byteLength));
  };
})"""


def customers(path, sizes, seed):
    rng = np.random.default_rng(seed)
    kind = rng.permutation(np.repeat([0, 1, 2], sizes))
    frame = pd.DataFrame({"клиент": [f"к{i}" for i in range(len(kind))], "kind": kind.astype(str)})
    frame["kind"] = "is " + frame["kind"]
    for name, means in {"доход": [20, 60, 95], "визиты": [9, 2, 14], "возраст": [3, 3, 3]}.items():
        frame[name] = rng.normal(np.array(means)[kind], 1).round(2)
    frame.to_csv(path, index=False, encoding="cp1251")
    return path


def choose(tab, label, option):
    tab.page.get_by_role("combobox", name=label).click()
    tab.page.get_by_role("option", name=option).click()
    tab.page.wait_for_selector(IDLE)


def expect_names(tab):
    for number, name in enumerate(NAMES, start=1):
        expect(tab.page.get_by_label(f"Name of cluster {number}")).to_have_value(name)
    tab.settle()


def rows(tab, button="Rows, CSV"):
    return pd.read_csv(tab.download(button).path())


def names_by_kind(frame):
    return frame.groupby("kind")["cluster name"].unique().map(list).tolist()


def until_kept(tab, text):
    tab.page.wait_for_function("text => sessionStorage.softmeans?.includes(text)", arg=text)


def open_saved(tab, path):
    tab.button("Open saved").click()
    tab.page.get_by_test_id("stPopoverBody").locator("input[type=file]").set_input_files(path)


def test_the_same_rows_keep_the_same_names_throughout(browser, open_address, tmp_path):
    first = customers(tmp_path / "january.csv", [90, 60, 30], seed=0)
    second = customers(tmp_path / "february.csv", [10, 20, 45], seed=1)
    with serve() as server:
        tab = open_address(f"{server.url}/data?clusters=2")
        tab.upload(first)
        tab.page.get_by_text("Robust", exact=True).click()
        choose(tab, "Encoding", "Cyrillic")
        expect(tab.page.get_by_text("spelled right? “клиент”")).to_be_visible()
        tab.go("Results")
        for number, name in enumerate(NAMES, start=1):
            tab.page.get_by_label(f"Name of cluster {number}").fill(name)
            until_kept(tab, name)
        expected = rows(tab)
        assert names_by_kind(expected) == [[name] for name in NAMES]
        address = tab.page.url

        tab.page.reload()
        expect_names(tab)
        assert rows(tab).equals(expected)
        tab.page.get_by_label("Name of cluster 1").evaluate("box => box.dataset.old = true")
        old_box = tab.page.locator("[data-old]")

    with serve(port=server.port) as server:
        expect(old_box).to_have_count(0)  # The tab reconnects, and is drawn anew, by itself.
        expect_names(tab)
        assert rows(tab).equals(expected)
        assert tab.page.url == address
        tab.go("Data")
        expect(tab.page.get_by_role("radio", name="Robust")).to_be_checked()
        tab.go("Results")
        tab.button("Save").click()
        tab.download("With its rows").save_as(whole := tmp_path / "whole.softmeans")
        tab.download("Model alone").save_as(model := tmp_path / "model.softmeans")

        fresh = open_address(f"{server.url}/data")
        open_saved(fresh, whole)
        expect_names(fresh)
        assert rows(fresh).equals(expected)
        fresh.page.get_by_text("Another file", exact=True).click()
        fresh.page.locator("input[type=file]").set_input_files(second)
        expect(fresh.page.get_by_text("shares have shifted")).to_be_visible()
        assigned = rows(fresh, "Assigned rows, CSV")
        assert names_by_kind(assigned) == [[name] for name in NAMES]
        until_kept(fresh, "february.csv")
        fresh.page.reload()
        expect_names(fresh)
        assert rows(fresh, "Assigned rows, CSV").equals(assigned)

        other = open_address(f"{server.url}/data")
        open_saved(other, model)
        expect(other.page.get_by_text("saved without its rows")).to_be_visible()
        other.page.locator("input[type=file]").set_input_files(second)
        assert rows(other, "Assigned rows, CSV").equals(assigned)


def test_another_tab_gets_nothing_and_one_button_forgets_it_all(browser, server, tmp_path):
    profile = browser.new_context()
    tab = Tab(profile, f"{server.url}/data")
    tab.upload(customers(tmp_path / "private.csv", [20, 20, 20], seed=0))
    until_kept(tab, "private.csv")
    assert "private" not in tab.page.url

    other = Tab(profile, tab.page.url)
    expect(other.page.get_by_role("link", name="Blobs")).to_be_visible()
    expect(other.page.get_by_text("Your file", exact=True)).to_have_count(0)
    assert len(tab.page.evaluate(STORED)) == 1

    tab.button("Forget").click()
    tab.button("Forget everything").click()
    expect(tab.page.get_by_role("link", name="Blobs")).to_be_visible()
    tab.page.wait_for_function(f"async () => !(await ({STORED})()).length")
    assert "private" not in tab.page.evaluate("sessionStorage.softmeans")
    tab.page.reload()
    tab.settle()
    expect(tab.page.get_by_text("Your file", exact=True)).to_have_count(0)
    assert tab.page.evaluate(STORED) == tab.faults == other.faults == []
    profile.close()


def test_a_link_in_the_same_tab_shows_its_scene_and_loses_nothing(open_tab, server, tmp_path):
    tab = open_tab("data")
    tab.upload(customers(tmp_path / "mine.csv", [20, 20, 20], seed=0))
    until_kept(tab, "mine.csv")
    tab.page.goto(f"{server.url}/data?data=iris")
    expect(tab.page.get_by_role("link", name="Iris")).to_be_visible()
    tab.page.get_by_text("Your file", exact=True).click()
    expect(tab.page.get_by_role("link", name="mine.csv")).to_be_visible()


def test_a_dropped_connection_leaves_the_address_and_the_scene_alone(browser, server):
    profile, sockets = browser.new_context(), []
    profile.route_web_socket("**/stream", lambda socket: sockets.append(socket.connect_to_server()))
    tab = Tab(profile, f"{server.url}/kmeans?k=2&step=1")
    tab.page.get_by_label("Clusters, K").fill("6")
    tab.page.keyboard.press("Enter")
    tab.page.wait_for_url("**/kmeans?k=6")
    sockets[0].close()
    while len(sockets) < 2:
        tab.page.wait_for_timeout(100)
    tab.page.wait_for_timeout(1500)
    tab.settle()
    expect(tab.page.get_by_label("Clusters, K")).to_have_value("6")
    assert tab.page.url.endswith("/kmeans?k=6")
    profile.close()


# Runs Streamlit, and logs each file that is opened for writing, but for compiled code.
WATCHED = """
import os, runpy, sys
log = open(os.environ["WRITES"], "w", buffering=1)
def watch(event, details):
    if event == "open" and details[2] & (os.O_WRONLY | os.O_RDWR):
        log.write(f"{details[0]}\\n" * ("__pycache__" not in str(details[0])))
sys.addaudithook(watch)
runpy.run_module("streamlit", run_name="__main__")
"""


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems keep freed memory resident.")
def test_an_upload_never_reaches_the_disk_and_goes_after_its_tab(open_address, tmp_path):
    path, log = tmp_path / "large.csv", tmp_path / "writes"
    words = np.random.default_rng(0).bytes(60_000_000).hex()
    remarks = [words[i : i + 6000] for i in range(0, len(words), 6000)]
    pd.DataFrame({"x": np.arange(len(remarks)) % 97 / 4, "remark": remarks}).to_csv(path)
    command = [sys.executable, "-c", WATCHED, *STREAMLIT_RUN[3:]]
    # With no spare memory kept by the allocator, what is resident is what is still held.
    env = {"WRITES": str(log), "MALLOC_TRIM_THRESHOLD_": "1000000"}
    with serve([*command, "--server.disconnectedSessionTTL=4"], env=env) as server:

        def megabytes():
            return psutil.Process(server.pid).memory_info().rss / 1e6

        tab = open_address(f"{server.url}/data")
        tab.upload(customers(tmp_path / "small.csv", [20, 20, 20], seed=0))  # loads the libraries
        tab.go("Results")
        tab.download("Rows, CSV").path()
        tab.go("Data")
        before, written = megabytes(), log.read_text()
        tab.upload(path)
        tab.go("Results")
        tab.download("Rows, CSV").path()
        until_kept(tab, "large.csv")
        tab.page.reload()
        expect(tab.page.get_by_role("link", name="large.csv")).to_be_visible()
        tab.settle()
        assert log.read_text() == written
        assert megabytes() > before + 150

        tab.page.close()
        deadline = time.monotonic() + 60
        while megabytes() > before + 30 and time.monotonic() < deadline:
            time.sleep(0.2)
        assert megabytes() <= before + 30  # less than the file, even compressed
