"""The table of columns is drawn on a canvas, so only a browser can use it."""

import numpy as np
import pandas as pd
from playwright.sync_api import expect

from benchmarks.stage import IDLE, ROOT

LINE = 33  # pixels


def pick(tab, line, across, option, tries=10):
    """`across` is in pixels from the table's left edge."""
    box = tab.page.get_by_test_id("stDataFrame").first.bounding_box()
    while not (wanted := tab.page.get_by_role("option", name=option)).count():
        assert (tries := tries - 1)
        tab.page.mouse.click(box["x"] + across, box["y"] + LINE * (line + 1.5))
        tab.page.wait_for_timeout(700)
    wanted.click()
    tab.page.wait_for_selector(IDLE)


def test_a_role_and_a_kind_are_edited_in_place_and_outlive_a_refresh(open_tab):
    tab = open_tab("data?data=iris")
    pick(tab, 0, 390, "ignore")
    tab.page.wait_for_url("**use=2,3,4**")
    pick(tab, 1, 280, "circular")
    tab.page.wait_for_url("**cycles**")
    assert "use=2,3,4" in tab.page.url
    tab.page.reload()
    tab.go("Results")
    expect(tab.page.get_by_text("Petal.Length").first).to_be_visible()
    expect(tab.page.get_by_test_id("stMarkdown").get_by_text("lower Sepal.Length")).to_have_count(0)


def test_many_columns_are_found_and_set_at_once(open_tab, tmp_path):
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(40, 500)).round(2))
    frame.columns = [f"{'gene' if j % 100 else 'probe'} {j}" for j in range(500)]
    frame.to_csv(tmp_path / "wide.csv", index=False)
    tab = open_tab("data")
    tab.upload(tmp_path / "wide.csv")
    tab.page.get_by_label("Find columns").fill("gene")
    tab.page.keyboard.press("Enter")
    tab.button("Set 495 columns").click()
    tab.button("Ignore").click()
    expect(tab.page.get_by_text("the 5 columns vary most")).to_be_visible()


def test_purchase_lines_become_segments_of_customers(open_tab, tmp_path):
    rng = np.random.default_rng(0)
    day = pd.Timestamp("2024-01-01") + pd.to_timedelta(rng.integers(300, size=900), "D")
    lines = {"customer id": rng.integers(80, size=900), "date": day, "qty": rng.integers(1, 9, 900)}
    pd.DataFrame(lines).assign(price=rng.random(900).round(2)).to_csv(
        tmp_path / "a.csv", index=False
    )
    tab = open_tab("data")
    tab.upload(tmp_path / "a.csv")
    tab.button("Make one row for each customer id").click()
    expect(tab.page.get_by_role("link", name="80 rows")).to_be_visible()
    tab.go("Results")
    rows = pd.read_csv(tab.download("Rows, CSV").path())
    assert list(rows)[1:4] == ["Days since last date", "Number of rows", "Total price × qty"]


def test_the_code_page_follows_the_browsers_language(open_tab):
    tab = open_tab("data", locale="ru-RU")
    tab.upload(ROOT / "tests" / "data" / "untidy" / "cyrillic_1251.csv")
    expect(tab.page.get_by_text("spelled right? “возраст” and “доход”")).to_be_visible()
    expect(tab.page.get_by_role("combobox", name="Encoding")).to_be_visible()
