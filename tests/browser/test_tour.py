import pytest
from playwright.sync_api import expect

from benchmarks.stage import ROOT, serve
from tests.browser.conftest import MENU

PENGUINS = ROOT / "softmeans" / "tables" / "examples" / "penguins.csv"


def test_a_cold_deep_link_an_upload_and_every_page(open_address):
    with serve() as server:
        tab = open_address(f"{server.url}/kmeans")
        tab.settle()
        expect(tab.page.get_by_test_id("stTopNavLink")).to_contain_text(MENU)
        tab.go("Data")
        tab.upload(PENGUINS)
        expect(tab.page.get_by_text("Left out 2 of 344 rows")).to_be_visible()

        for title in ("k-means", "Mixtures"):
            tab.go(title)
            tab.player.get_by_label("Speed").select_option("8")
            expect(tab.button("Replay")).to_be_visible()
            ended = tab.picture()
            tab.player.get_by_role("slider").fill("1")
            assert tab.picture() != ended

        tab.go("Temperature")
        slider = tab.page.get_by_role("slider", name="Temperature")
        x, y = tab.middle(slider)
        pictures = set()
        tab.page.mouse.move(x, y)
        tab.page.mouse.down()
        for offset in (-300, 0, 300):
            tab.page.mouse.move(x + offset, y, steps=3)
            pictures.add(tab.picture())
        assert len(pictures) == 3
        tab.page.mouse.up()

        for title in ("Choose K", "Results", "Softmeans"):
            tab.go(title)
            expect(tab.page.get_by_role("link", name="penguins.csv")).to_be_visible()
            expect(tab.page.get_by_test_id("stAlert")).to_have_count(0)
        assert "penguins" not in tab.page.url


def test_the_front_page_is_already_playing(open_tab):
    open_tab("").at_frame(3)


@pytest.mark.parametrize(
    "path", ["", "kmeans", "mixtures", "temperature", "picture", "choose-k", "lessons"]
)
@pytest.mark.parametrize(("size", "query"), [((1366, 768), ""), ((1280, 720), "?present=true")])
def test_the_plot_and_its_controls_fit_the_window(open_tab, path, size, query):
    tab = open_tab(path + query, size=size)
    expect(tab.player.locator(".sm-grid")).to_be_in_viewport(ratio=0.99)
    expect(tab.player.locator(".sm-transport")).to_be_in_viewport(ratio=0.99)


def test_hovering_a_point_shows_its_row_values_and_memberships(open_tab):
    tab = open_tab("temperature?data=uniform&rows=2000")
    tab.page.mouse.move(*tab.on_plot(0.5, 0.5))
    tooltip = tab.player.locator(".sm-tooltip").first
    expect(tooltip).to_be_visible()
    labels = [line.split()[0] for line in tooltip.inner_text().splitlines()]
    assert (labels[:3], labels[-2:]) == (["Row", "Cluster", "Cluster"], ["x:", "y:"])
    before = tooltip.inner_text()
    tab.page.keyboard.press("PageDown")
    expect(tooltip).not_to_have_text(before, use_inner_text=True)


def test_the_back_button_returns_to_the_page_before(open_tab):
    tab = open_tab("kmeans?k=3")
    tab.go("Mixtures")
    tab.button("New start").click()
    tab.page.wait_for_url("**seed=1*")
    tab.page.go_back()
    expect(tab.page.get_by_role("heading", name="k-means")).to_be_visible()


def test_a_choice_whose_options_change_stays_usable(open_tab):
    tab = open_tab("temperature?k=3&pair=1")
    for k in range(4, 8):
        tab.page.get_by_test_id("stNumberInputStepUp").click()
        tab.page.wait_for_url(lambda url, k=k: f"k={k}" in url or (k == 4 and "k=" not in url))
        tab.settle()
        expect(tab.page.get_by_test_id("stAlert")).to_have_count(0)
