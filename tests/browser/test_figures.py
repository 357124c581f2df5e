import re
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from softmeans.charts.palette import HUES, rgb


def texts_in(svg):
    return ["".join(text.itertext()) for text in ElementTree.fromstring(svg).iterfind(".//{*}text")]


def test_the_saved_png_has_the_points_in_it(open_tab):
    tab = open_tab("kmeans?k=2&step=2")
    pixels = np.array(Image.open(tab.download("Save as PNG").path()).convert("RGB")).astype(int)
    for hue in rgb(HUES[:2]):
        assert (np.abs(pixels - hue).max(axis=2) < 30).sum() > 15_000  # far more than a centre


def test_the_saved_svg_has_the_frames_title_legend_dots_and_ellipses(open_tab):
    tab = open_tab("mixtures?k=3&step=4", color_scheme="dark")
    tab.at_frame(4)
    svg = tab.download("Save as SVG").path().read_text(encoding="utf-8")
    assert {"EM  ·  Round 2: M-step", "Cluster 1", "Cluster 3"} <= set(texts_in(svg))
    assert svg.count('class="point"') > 500
    assert svg.count("stroke-dasharray: 5px, 5px") == 3
    assert svg.count("<image") == 1  # the density; all else is vectors
    tab.at_frame(4)


def test_a_zoomed_chart_is_saved_zoomed_and_can_be_saved_again(open_tab):
    tab = open_tab("results?data=faithful")
    whole = texts_in(tab.download("Save as SVG").path().read_bytes())
    tab.settle()
    tab.button("Drag to zoom").click()
    tab.page.mouse.move(*tab.on_plot(0.1, 0.6))
    tab.page.mouse.down()
    tab.page.mouse.move(*tab.on_plot(0.4, 0.9), steps=4)
    tab.page.mouse.up()
    expect(tab.button("Reset zoom")).to_be_visible()
    zoomed = texts_in(tab.download("Save as SVG").path().read_bytes())
    assert ("90" in whole, "90" in zoomed) == (True, False)


@pytest.mark.parametrize(
    ("link", "detail"),
    [
        ("columns", "Distribution"),
        ("silhouette", "Silhouette"),
        ("stability", "Stability"),
        ("estimates", "Profiles"),
    ],
)
def test_each_detail_is_saved_with_its_title_and_names(open_tab, link, detail):
    tab = open_tab(f"results?data=faithful&result=mixture&detail={link}")
    with tab.page.expect_download() as waiting:
        tab.page.get_by_role("button", name="Save as SVG").nth(1).click()
    assert {detail, "Cluster 2"} <= set(texts_in(waiting.value.path().read_bytes()))


def test_a_still_is_plotlys_own_with_a_legend_that_hides_a_cluster(open_tab):
    tab = open_tab("results?data=faithful&result=kmeans")
    expect(tab.player.locator("canvas")).to_be_hidden()
    points = tab.player.locator(".scatterlayer .point")
    expect(points).to_have_count(272 + 4)  # each centre is a disc and its rim
    tab.player.locator(".legendtoggle").first.click()
    expect(points).to_have_count(98 + 4)


@pytest.mark.parametrize(
    ("path", "button", "play"),
    [
        ("", "Save this animation", "Play"),
        ("mixtures", "HTML", "Play"),
        ("temperature", "HTML", "Cool down"),
    ],
)
def test_a_saved_film_plays_in_plotly_with_no_server(
    open_tab, open_address, tmp_path, path, button, play
):
    open_tab(path).download(button).save_as(tmp_path / "film.html")
    saved = open_address((tmp_path / "film.html").as_uri(), offline=True)
    title, dots = saved.page.locator(".gtitle"), saved.page.locator(".scatterlayer").first
    first_title, first_dots = title.text_content(), dots.inner_html()
    saved.page.locator(".updatemenu-button", has_text=play).click()
    expect(title).not_to_have_text(first_title)
    saved.page.locator(".updatemenu-button", has_text="Pause").click()
    assert dots.inner_html() != first_dots
    expect(saved.page.get_by_label(re.compile("cloud|share", re.IGNORECASE))).to_have_count(0)
    assert "Cluster 1" in texts_in(saved.download("Save as SVG").path().read_bytes())


def test_a_hand_placed_fit_reaches_results_and_its_download(open_tab):
    tab = open_tab("kmeans?k=2&step=1")
    tab.page.mouse.click(*tab.on_plot(0.5, 0.1))
    tab.page.wait_for_url("**placed=*")
    tab.settle()
    tab.button("Use this fit").click()
    expect(tab.page.get_by_text("3 clusters from k-means, in one run")).to_be_visible()
    rows = tab.download("Rows, CSV").path().read_text(encoding="utf-8-sig")
    assert (len(rows.splitlines()), "membership 3" in rows) == (501, True)


def test_a_click_on_the_flow_picks_k_and_takes_it_to_results(open_tab):
    tab = open_tab("choose-k?data=penguins&twin=none")
    box = tab.player.locator(".nsewdrag").last.bounding_box()
    tab.page.mouse.click(box["x"] + box["width"] * (6 - 0.7) / 9.6, box["y"] + box["height"] / 2)
    tab.at_frame(6)
    tab.button("Use K = 6").click()
    expect(tab.page.get_by_text("with K chosen by you")).to_contain_text("6 clusters")
