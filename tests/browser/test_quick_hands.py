"""Gestures that come faster than the server answers."""

import re
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from softmeans.lessons import LESSONS
from softmeans.tables.painting import POINTS_A_DAB

LAG = 600


def centres(tab):
    return tab.player.locator(".sm-handle")


def places(tab):
    tab.picture()
    return [value for handle in centres(tab).all() for value in tab.middle(handle)]


@pytest.mark.parametrize(("lag", "apart"), [(LAG, 250), (0, 250), (150, 60), (LAG, 500)])
def test_quick_clicks_each_add_a_centre_to_those_on_screen(open_tab, lag, apart):
    tab = open_tab("kmeans?step=4", lag=lag)
    before, clicks = places(tab), [tab.on_plot(x, 0.08) for x in (0.1, 0.5, 0.9)]
    for click in clicks:
        tab.page.mouse.click(*click)
        tab.page.wait_for_timeout(apart)
    expect(centres(tab)).to_have_count(7)
    assert places(tab) == pytest.approx(before + [v for click in clicks for v in click], abs=2)
    expect(tab.button("Play")).to_be_visible()


def test_quick_removals_take_the_centres_that_were_clicked(open_tab):
    tab = open_tab("kmeans?step=4", lag=LAG)
    before = places(tab)
    for j in (0, 2):
        tab.page.mouse.click(*before[2 * j : 2 * j + 2], button="right")
    expect(centres(tab)).to_have_count(2)
    assert places(tab) == pytest.approx(before[2:4] + before[6:], abs=2)


def test_two_quick_drags_both_end_where_they_were_let_go(open_tab):
    tab = open_tab("kmeans?step=4", lag=200)
    before, targets = places(tab), [tab.on_plot(0.1, 0.2), tab.on_plot(0.9, 0.8)]
    for j, target in enumerate(targets):
        tab.page.mouse.move(*before[2 * j : 2 * j + 2])
        tab.page.mouse.down()
        tab.page.mouse.move(*target, steps=12)
        tab.page.mouse.up()
    tab.page.wait_for_timeout(1500)
    tab.settle()
    assert places(tab) == pytest.approx([*targets[0], *targets[1], *before[4:]], abs=2)
    expect(tab.button("Play")).to_be_visible()


@pytest.mark.parametrize("apart", [0, 2, 5, 15])
def test_a_burst_of_clicks_loses_none_to_an_interrupted_run(open_tab, apart):
    tab = open_tab("kmeans?k=1&step=1&data=uniform")
    for place in [tab.on_plot(0.04 + 0.075 * n, 0.06) for n in range(12)]:
        tab.page.mouse.click(*place)
        tab.page.wait_for_timeout(apart)
    expect(centres(tab)).to_have_count(13)


def test_quick_dabs_are_each_painted_once(open_tab):
    tab = open_tab("data", lag=300)
    tab.page.get_by_text("Draw", exact=True).click()
    expect(tab.player).to_contain_text("to paint")
    for step in range(8):
        tab.page.mouse.click(*tab.on_plot(0.3 + step / 20, 0.5))
        tab.page.wait_for_timeout(90)
    tab.page.wait_for_timeout(1500)
    expect(tab.page.get_by_role("link", name="Your drawing")).to_contain_text(
        f"{8 * POINTS_A_DAB} rows"
    )


def test_quick_page_downs_skip_no_lesson(open_tab):
    tab = open_tab("lessons?lesson=1&step=3", lag=LAG)
    for _ in range(2):
        tab.page.keyboard.press("PageDown")
    timeline = LESSONS[1].slides[0].film().timeline
    expect(tab.caption).to_have_text(timeline.captions[timeline.stops[1]])
    tab.page.wait_for_timeout(2 * LAG)
    expect(tab.page.get_by_role("heading", name=LESSONS[1].claim)).to_be_visible()


def test_a_player_outlives_two_films_that_arrive_together(open_tab):
    for _ in range(6):
        tab = open_tab("choose-k?data=penguins&k_max=6")
        expect(tab.player.get_by_text("Dotted lines")).to_be_visible()
        tab.page.wait_for_timeout(1200)
        expect(tab.player.locator(".sm-plot .main-svg").first).to_be_visible()
        tab.page.close()


@pytest.mark.parametrize("menu", ["Settings", "Axes"])
def test_opening_a_menu_changes_nothing(open_tab, menu):
    link = "show=versus&data=penguins&k=2&across=3&up=4&covariance=tied&present=true"
    tab = open_tab(f"kmeans?{link}")
    tab.page.keyboard.press("PageDown")
    tab.page.wait_for_url("**step=*")
    tab.button(menu).click()
    expect(tab.page.get_by_test_id("stPopoverBody").get_by_role("combobox").first).to_be_visible()
    tab.page.keyboard.press("Escape")
    frame = int(tab.player.get_attribute("data-frame")) + 1
    tab.page.keyboard.press("PageDown")
    tab.page.wait_for_url(re.compile(f"step={frame}"))
    assert parse_qs(urlsplit(tab.page.url).query) == parse_qs(f"{link}&step={frame}")
