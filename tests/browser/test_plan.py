"""The whole workshop plan, by clicker, with Settings opened at every stop."""

import re
from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect

from benchmarks.stage import ROOT

STOPS = re.findall(r"`/([^`]+)`", (ROOT / "docs/workshop.md").read_text(encoding="utf-8"))
MOVED_BY_CLICKER = {"step", "heat", "seed"}


def settings(address):
    return {k: v for k, v in parse_qsl(urlsplit(address).query) if k not in MOVED_BY_CLICKER}


@pytest.mark.parametrize("stop", STOPS)
def test_a_stop_of_the_plan(open_tab, stop):
    tab = open_tab(stop, size=(1280, 720), reduced_motion="reduce")
    opened, page = settings(tab.page.url), tab.page

    def click_on():
        before = tab.player.inner_text()
        page.keyboard.press("PageDown")
        expect(tab.player).not_to_have_text(before, use_inner_text=True)
        page.wait_for_timeout(400)  # for the pause to reach the address
        tab.settle_after_change()

    click_on()
    tab.button("Settings").click()
    expect(page.get_by_test_id("stPopoverBody").locator("input").first).to_be_visible()
    click_on()
    page.keyboard.press("Escape")
    click_on()
    assert settings(page.url) == opened
    expect(page.get_by_test_id("stAlert")).to_have_count(0)
    expect(tab.player.locator(".sm-grid")).to_be_in_viewport(ratio=0.99)


def test_the_first_split_is_not_given_away(open_tab):
    tab = open_tab(next(stop for stop in STOPS if stop.startswith("temperature")))
    expect(tab.caption).to_contain_text("the means are one")


def test_the_last_stop_leads_to_the_species(open_tab):
    tab = open_tab(STOPS[-1], size=(1280, 720))
    tab.button("Use the recommendation").click()
    tab.page.get_by_role("tab", name="Checks").click()
    tab.page.get_by_text("Known labels", exact=True).click()
    expect(tab.page.get_by_text("Adjusted Rand index")).to_have_css("font-size", "19.5px")
    tab.page.wait_for_url("**detail=labels*")


def test_a_choose_k_link_keeps_the_k_and_the_column(open_tab, open_address):
    tab = open_tab("choose-k?data=penguins&k_max=6&evidence=task&twin=none")
    tab.choose("Column to predict", "island")
    tab.player.get_by_role("slider").fill("5")
    tab.page.wait_for_url("**step=5*")
    other = open_address(tab.page.url)
    other.at_frame(5)
    expect(other.page.get_by_text("Guessing “island”")).to_be_visible()


def test_the_home_page_undoes(open_tab):
    tab = open_tab("")
    tab.page.mouse.click(*tab.on_plot(0.05, 0.05))
    expect(tab.player.locator(".sm-handle")).to_have_count(5)
    tab.button("Undo").click()
    expect(tab.player.locator(".sm-handle")).to_have_count(4)


def test_the_arithmetic_follows_the_slider_and_a_clicked_row(open_tab):
    tab = open_tab("kmeans?data=uniform&rows=2000&arithmetic=true&step=1")
    sheet = tab.player.locator(".sm-sheet")
    expect(sheet).to_contain_text("Assign")
    tab.player.get_by_role("slider").fill("2")
    expect(sheet).to_contain_text("Update: μ = Σx / n")
    tab.page.mouse.move(*tab.on_plot(0.4, 0.55))
    row = tab.player.locator(".sm-tooltip").inner_text().splitlines()[0]
    tab.page.mouse.click(*tab.on_plot(0.4, 0.55))
    expect(sheet).to_contain_text(f"{row} is x")
    tab.at_frame(2)
    expect(tab.player.locator(".sm-handle")).to_have_count(4)


def test_a_photograph_is_repainted_and_survives_a_refresh(open_tab):
    tab = open_tab("picture?colours=3&step=0")
    tab.button("Your own").click()
    box = tab.page.locator("input[type=file]")
    box.set_input_files(ROOT / "README.md")
    expect(tab.page.get_by_test_id("stAlert")).to_contain_text("not a picture")
    box.set_input_files(ROOT / "docs/results.png")
    tab.page.wait_for_url("**photo=upload*")
    tab.page.keyboard.press("Escape")
    tab.settle_after_change()
    tab.player.get_by_role("slider").fill("2")
    tab.page.wait_for_url("**step=2*")
    caption, picture = tab.caption.inner_text(), tab.picture()
    assert "2 bits a pixel" in caption
    tab.page.reload()
    expect(tab.caption).to_have_text(caption)
    assert tab.picture() == picture


@pytest.mark.parametrize(
    ("path", "words"),
    [
        ("lessons?lesson=3", ["BIC = −2·log L", "Another centre always"]),
        ("choose-k?data=faithful&twin=none", ["The data has 2", "textbook pick"]),
    ],
)
def test_a_saved_copy_says_what_the_page_said(open_tab, open_address, tmp_path, path, words):
    tab = open_tab(path)
    svg = tab.download("Save as SVG").path().read_text(encoding="utf-8")
    tab.download("HTML").save_as(tmp_path / "film.html")
    saved = open_address((tmp_path / "film.html").as_uri(), offline=True).page
    for phrase in words:
        assert phrase in svg
        expect(saved.locator("figure .infolayer")).to_contain_text(phrase)
