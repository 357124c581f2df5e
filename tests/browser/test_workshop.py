import re

import pytest
from playwright.sync_api import expect

from softmeans.lessons import LESSONS


def centres(tab):
    return tab.player.locator(".sm-handle")


@pytest.mark.parametrize("path", ["kmeans", "mixtures"])
def test_centres_are_placed_dragged_removed_and_put_back(open_tab, path):
    tab = open_tab(f"{path}?k=2")
    tab.player.get_by_role("slider").fill("0")
    tab.page.mouse.click(*tab.on_plot(0.1, 0.1))
    expect(centres(tab)).to_have_count(3)
    expect(tab.page.get_by_label("Clusters, K")).to_have_value("3")
    assert tab.middle(centres(tab).nth(2)) == pytest.approx(tab.on_plot(0.1, 0.1), abs=2)

    before, target = tab.caption.inner_text(), tab.on_plot(0.5, 0.5)
    tab.page.mouse.move(*tab.middle(centres(tab).nth(2)))
    tab.page.mouse.down()
    tab.page.mouse.move(*target, steps=5)
    expect(tab.caption).not_to_have_text(before)  # the rows follow while it is still held
    tab.page.mouse.up()
    tab.picture()
    assert tab.middle(centres(tab).nth(2)) == pytest.approx(target, abs=2)

    centres(tab).first.dblclick()
    expect(centres(tab)).to_have_count(2)
    tab.button("Undo").click()
    expect(centres(tab)).to_have_count(3)


def test_a_centre_moves_goes_and_comes_by_keyboard(open_tab):
    tab = open_tab("kmeans?k=3&step=1")
    x, y = tab.middle(centres(tab).first)
    centres(tab).first.press("ArrowRight")
    tab.page.wait_for_url("**placed=*")
    tab.picture()
    assert tab.middle(centres(tab).first) == pytest.approx((x + 16, y), abs=1)
    centres(tab).first.press("Delete")
    expect(centres(tab)).to_have_count(2)
    centres(tab).first.press("+")
    expect(centres(tab)).to_have_count(3)


def test_painting_erasing_and_undo(open_tab):
    tab = open_tab("data")
    tab.page.get_by_text("Draw", exact=True).click()
    name = tab.page.get_by_role("link", name="Your drawing")
    expect(tab.player).to_contain_text("to paint")

    def stroke():
        tab.page.mouse.move(*tab.on_plot(0.3, 0.3))
        tab.page.mouse.down()
        tab.page.mouse.move(*tab.on_plot(0.7, 0.6), steps=8)
        tab.page.mouse.up()

    stroke()
    expect(name).to_contain_text(re.compile(r"\d\d rows"))
    painted = name.text_content()
    tab.page.get_by_text("Erase", exact=True).click()
    expect(tab.player).to_contain_text("to erase")
    stroke()
    expect(name).to_contain_text(re.compile(r"· \d rows?"))
    tab.button("Undo").click()
    expect(name).to_have_text(painted)


def test_keys_step_and_play_even_after_a_control_was_clicked(open_tab):
    tab = open_tab("mixtures?step=0")
    tab.page.get_by_text("Present", exact=True).click()
    expect(tab.page.locator(".sm-presenting")).to_be_visible()
    for key, frame in [("ArrowRight", 1), ("PageDown", 2), ("PageUp", 1), ("ArrowLeft", 0)]:
        tab.page.keyboard.press(key)
        tab.at_frame(frame)
    tab.page.keyboard.press("Space")
    expect(tab.button("Pause")).to_be_visible()
    expect(tab.page.locator(".sm-presenting")).to_be_visible()


def test_a_clicker_walks_through_all_the_lessons(open_tab):
    tab = open_tab("lessons?present=true", size=(1280, 720), reduced_motion="reduce")
    for lesson in LESSONS:
        for figure in lesson.slides:
            timeline = figure.film().timeline
            expect(tab.page.get_by_role("heading", name=lesson.claim)).to_be_visible()
            for frame in timeline.stops or range(len(timeline.ticks)):
                expect(tab.caption).to_have_text(timeline.captions[frame])
                tab.page.keyboard.press("PageDown")


def test_dragging_the_lessons_centre_changes_j(open_tab):
    tab = open_tab("lessons?lesson=2")
    before = tab.caption.inner_text()
    tab.page.mouse.move(*tab.middle(centres(tab)))
    tab.page.mouse.down()
    tab.page.mouse.move(*tab.on_plot(0.5, 0.5), steps=4)
    expect(tab.caption).to_contain_text("Nowhere else is lower")
    assert "Nowhere else" not in before


def test_a_restart_is_picked_and_replayed(open_tab):
    tab = open_tab("kmeans?show=restarts&k=7")
    score = tab.player.locator(".sm-title").nth(5).inner_text().partition(" (")[0]
    tab.player.get_by_role("button", name="Replay").nth(5).click()
    tab.player.get_by_role("slider").press("End")
    expect(tab.caption).to_contain_text(score)


def test_annealing_plays_from_hot_to_cold(open_tab):
    tab = open_tab("temperature?centres=refitted")
    tab.button("Anneal").click()
    expect(tab.caption).to_contain_text("Above the critical")
    tab.player.get_by_label("Speed").select_option("8")
    expect(tab.caption).to_contain_text("Exactly hard")


def test_a_link_gives_the_same_picture_in_a_fresh_browser(open_tab, open_address):
    tab = open_tab("kmeans?data=moons&clusters=2&data_seed=5&step=1")
    tab.page.mouse.click(*tab.on_plot(0.8, 0.2))
    expect(centres(tab)).to_have_count(3)
    tab.player.get_by_role("slider").fill("3")
    tab.page.wait_for_url("**step=3*")
    other = open_address(tab.page.url)
    other.at_frame(3)
    other.settle()
    assert other.picture() == tab.picture()


def test_the_temperature_survives_a_page_switch_and_a_refresh(open_tab):
    tab = open_tab("temperature")
    tab.page.get_by_role("slider", name="Temperature").fill("63")
    tab.page.wait_for_url("**heat=63*")
    tab.go("Data")
    tab.go("Temperature")
    tab.at_frame(63)
    tab.page.wait_for_url("**heat=63*")
    tab.page.reload()
    tab.at_frame(63)


def test_a_damaged_link_falls_back_with_a_note(open_tab):
    tab = open_tab("kmeans?k=999&placed=1,x")
    expect(tab.page.get_by_test_id("stAlert")).to_contain_text("k, placed")


def test_page_up_undoes_one_press_too_many(open_tab):
    tab = open_tab("lessons?lesson=2")
    tab.page.keyboard.press("PageUp")
    expect(tab.caption).to_contain_text("so all three stop")


def test_a_click_that_closes_a_menu_adds_no_centre(open_tab):
    tab = open_tab("kmeans?present=true&step=1")
    tab.button("Settings").click()
    expect(tab.button("New start")).to_be_visible()
    tab.page.mouse.click(*tab.on_plot(0.1, 0.9))
    expect(tab.button("New start")).to_be_hidden()
    tab.page.mouse.click(*tab.on_plot(0.1, 0.1))
    tab.page.wait_for_url("**placed=*")
    tab.picture()
    expect(centres(tab)).to_have_count(5, timeout=1)
