"""Phones, and people who see or move differently."""

import gzip
from urllib.request import Request, urlopen

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.conftest import MENU

PHONE = {"size": (390, 720), "has_touch": True, "is_mobile": True}
FILMS = ["", "kmeans", "mixtures?data=penguins", "temperature", "picture", "choose-k", "lessons"]


@pytest.mark.parametrize("path", [*FILMS, "kmeans?show=versus&present=true", "lessons?lesson=10"])
def test_on_a_phone_the_plot_its_sentence_and_play_share_the_first_screen(open_tab, path):
    tab = open_tab(path, **PHONE)
    for part in (".sm-stage", ".sm-caption", ".sm-primary"):
        expect(tab.player.locator(part).first).to_be_in_viewport(ratio=0.99)
    assert tab.player.locator(".sm-stage").first.bounding_box()["height"] > 120


@pytest.mark.parametrize("path", ["kmeans?step=1", "results"])
def test_a_swipe_on_the_plot_scrolls_the_page(open_tab, path):
    tab = open_tab(path, **PHONE)
    (x, y), address = tab.on_plot(0.1, 0.5), tab.page.url
    touch = tab.page.context.new_cdp_session(tab.page)
    for kind, up in [("touchStart", 0), *(("touchMove", 20 * n) for n in range(1, 9))]:
        touch.send(
            "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y - up}]}
        )
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    tab.settle_after_change()
    assert tab.on_plot(0.1, 0.5)[1] < y - 80
    assert tab.page.url == address
    expect(tab.button("Reset zoom")).to_be_hidden()


def test_a_tap_on_a_dot_shows_its_row_and_adds_no_centre(open_tab):
    tab = open_tab("kmeans?data=uniform&rows=2000&k=1&step=1", **PHONE)
    tab.page.touchscreen.tap(*tab.on_plot(0.3, 0.4))
    tab.settle_after_change()
    expect(tab.player.locator(".sm-tooltip").first).to_contain_text("Row")
    expect(tab.player.locator(".sm-tooltip").first).to_be_visible()
    expect(tab.player.locator(".sm-handle")).to_have_count(1)


def test_nothing_plays_by_itself_if_motion_is_reduced(open_tab):
    tab = open_tab("", reduced_motion="reduce")
    tab.page.wait_for_timeout(1800)
    assert tab.player.get_attribute("data-frame") == "0"
    tab.button("Play").click()
    tab.at_frame(2)


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_nothing_serious(open_tab, theme):
    tab, findings = (
        open_tab("?data=penguins&arithmetic=true", color_scheme=theme, reduced_motion="reduce"),
        [],
    )
    for title in (*MENU[1:], MENU[0]):
        tab.go(title)
        tab.page.mouse.move(0, 0)
        tab.page.wait_for_timeout(600)  # for colours to finish fading
        for fault in Axe().run(tab.page).response["violations"]:
            if fault["impact"] in ("serious", "critical"):
                findings += [(title, fault["id"], node["html"][:160]) for node in fault["nodes"]]
    assert findings == []


def test_plotly_is_sent_compressed_and_only_once(server):
    address = f"{server.url}/softmeans-player/plotly.min.js"
    with urlopen(Request(address, headers={"Accept-Encoding": "gzip"})) as reply:
        sent, tag = reply.read(), reply.headers["ETag"]
    assert len(sent) < 0.4 * len(gzip.decompress(sent))
    with pytest.raises(OSError, match="304"):
        urlopen(Request(address, headers={"If-None-Match": tag}))
