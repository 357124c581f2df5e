import re

import numpy as np
import pandas as pd
from playwright.sync_api import expect


def test_split_name_refresh_merge_and_undo(open_tab):
    tab = open_tab("results?data=penguins")
    page, boxes = tab.page, tab.page.get_by_placeholder("Name cluster")

    def edit(action, *clusters):
        tab.button("Merge or split").click()
        for cluster in clusters:
            page.get_by_test_id("stPopoverBody").get_by_text(cluster).click()
            tab.settle_after_change()
        page.get_by_role("button", name=action, exact=True).click()
        tab.settle_after_change()
        page.keyboard.press("Escape")

    edit("Split", "Cluster 1")
    expect(boxes).to_have_count(4)
    tab.button("Suggest names").click()
    expect(boxes.last).to_have_value(re.compile("bill|flipper|body"))
    names = [box.input_value() for box in boxes.all()]
    tab.settle_after_change()
    page.reload()
    expect(boxes.last).to_have_value(names[-1])

    edit("Merge", "3: ", "4: ")
    expect(boxes).to_have_count(3)
    assert pd.read_csv(tab.download("Rows, CSV").path())["cluster"].max() == 3
    tab.button("Undo").click()
    expect(boxes.last).to_have_value(names[-1])
    expect(boxes).to_have_count(4)


def test_a_lasso_lists_its_rows_and_axes_swap(open_tab):
    tab = open_tab("results?data=faithful")
    mouse = tab.page.mouse
    mouse.move(*tab.on_plot(0.01, 0.01))
    mouse.down()
    for corner in [(0.48, 0.01), (0.48, 0.99), (0.01, 0.99)]:
        mouse.move(*tab.on_plot(*corner), steps=5)
    mouse.up()
    expect(tab.page.get_by_text("rows selected")).to_be_visible()
    tab.settle_after_change()
    with tab.page.expect_download() as waiting:
        tab.page.locator(".st-key-download-selected-rows button").click()
    rows = pd.read_csv(waiting.value.path())
    assert 95 < len(rows) < 110
    assert rows["eruptions"].max() < 3.4
    tab.button("Back to the clusters").click()
    expect(tab.player.locator(".selectionlayer path")).to_have_count(0)

    tab.button("Swap axes").click()
    expect(tab.player.locator(".xtitle")).to_have_text("waiting")


def test_a_click_picks_a_fit_and_the_paper_has_it(open_tab, open_address, tmp_path):
    tab = open_tab("results?data=faithful&detail=fits", size=(1366, 1500))
    tab.choose("Models", "VEE")
    grid = tab.page.get_by_test_id("stDataFrame").bounding_box()
    tab.page.mouse.click(grid["x"] + 300, grid["y"] + 82)
    expect(tab.page.get_by_text("2 clusters from a Gaussian mixture (VEE)")).to_be_visible()
    tab.page.get_by_text("Methods", exact=True).click()
    expect(tab.page.get_by_text("log-likelihood of −1,136.3")).to_be_visible()
    assert "covariance=VEE" in tab.page.url
    tab.download("Paragraph, tables and figure").save_as(tmp_path / "paper.html")
    paper = open_address((tmp_path / "paper.html").as_uri(), offline=True).page
    expect(paper.get_by_role("cell", name="−1,136.3")).to_be_visible()
    expect(paper.locator(".errorbar")).to_have_count(4)


def test_a_model_is_chosen_by_volume_shape_and_orientation(open_tab):
    tab = open_tab("mixtures?data=iris")
    tab.button("All 14").click()
    tab.page.get_by_role("radiogroup", name="Their shape").get_by_text("Equal").click()
    tab.page.wait_for_url("**covariance=VEV**")
    tab.page.get_by_role("radiogroup", name="Their shape").get_by_text("Round").click()
    tab.page.wait_for_url("**covariance=spherical**")


def test_no_table_of_a_wide_report_is_cut_off(open_tab, open_address, tmp_path):
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.exponential(1e7, (400, 30))).add_prefix("a_rather_long_column_name_")
    frame.to_csv(tmp_path / "wide.csv", index=False)
    tab = open_tab("data?result=kmeans&k=14")
    tab.upload(tmp_path / "wide.csv")
    tab.go("Results")
    tab.button("Report").click()
    tab.page.get_by_text("Include individual rows").click()
    tab.settle_after_change()
    tab.download("Download the report").save_as(tmp_path / "report.html")
    report = open_address((tmp_path / "report.html").as_uri(), offline=True).page
    report.emulate_media(media="print")
    edges = report.locator("article, table").evaluate_all(
        "all => all.map(one => one.getBoundingClientRect().right)"
    )
    assert len(edges) > 30
    assert max(edges) <= edges[0] + 1
    expect(report.get_by_role("columnheader", name="Cluster 14")).to_have_count(2)
