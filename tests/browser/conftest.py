import os
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from benchmarks.stage import CHROMIUM, HOST, IDLE, chromium, serve, settle

PATIENCE = int(
    os.environ.get("BROWSER_PATIENCE", 120_000)
)  # milliseconds; a first run compiles the kernels
expect.set_options(timeout=PATIENCE)
MENU = [
    "Softmeans",
    "Data",
    "k-means",
    "Mixtures",
    "Temperature",
    "Picture",
    "Choose K",
    "Results",
    "Lessons",
]
# Holds back each message to the server by so many milliseconds, as a busy machine would.
LAG = """{
  const send = WebSocket.prototype.send;
  WebSocket.prototype.send = function (data) {
    const copy = data.slice();
    setTimeout(() => send.call(this, copy), %d);
  };
}"""


class Tab:
    """A tab on the app, in a fresh profile unless `browser` is one."""

    def __init__(self, browser, address, size=(1366, 768), lag=0, **options):
        self.page = browser.new_page(**options)
        if lag:
            self.page.add_init_script(LAG % lag)
        self.page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
        self.page.set_default_timeout(PATIENCE)
        self.faults, self.host = [], urlsplit(address).hostname
        self.page.on("pageerror", lambda error: self.faults.append(error.stack))
        self.page.on("request", self._watch)
        self.page.goto(address)
        self.player = self.page.locator(".sm-player").first
        self.caption = self.player.locator(".sm-caption")

    def _watch(self, request):
        address = urlsplit(request.url)
        if address.scheme.startswith("http") and address.hostname not in (HOST, self.host):
            self.faults.append(f"Asked for {request.url}")

    def go(self, title):
        self.page.get_by_test_id("stTopNavLink").filter(has_text=title).click()
        if title != "Lessons":
            expect(self.page.get_by_role("heading", name=title, exact=True)).to_be_visible()
        self.settle()

    def settle(self):
        settle(self.page)

    def settle_after_change(self):
        """The run that a click asks for may not have begun yet."""
        self.page.wait_for_timeout(400)
        self.settle()

    def choose(self, label, option):
        box = self.page.get_by_role("combobox", name=label)
        box.scroll_into_view_if_needed()
        self.page.wait_for_timeout(300)  # a scroll closes the list
        box.click()
        self.page.get_by_role("option", name=option).first.click()
        self.settle_after_change()

    def button(self, name):
        return self.page.get_by_role("button", name=name).first

    def upload(self, path, which=0):
        self.page.locator("input[type=file]").nth(which).set_input_files(path)
        expect(self.page.get_by_role("link", name=path.name)).to_be_visible()
        self.page.wait_for_selector(IDLE)

    def download(self, name):
        with self.page.expect_download() as waiting:
            self.button(name).click()
        return waiting.value

    def at_frame(self, frame):
        expect(self.player).to_have_attribute("data-frame", str(frame))

    def picture(self):
        """What the main plot's canvas holds, once it has stopped moving."""
        read = "canvas => canvas.toDataURL()"
        canvas, before = self.player.locator("canvas").first, None
        while (now := canvas.evaluate(read)) != before:
            before = now
            self.page.wait_for_timeout(300)
        return now

    def middle(self, locator):
        box = locator.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def on_plot(self, across, down):
        box = self.player.locator(".nsewdrag").first.bounding_box()
        return box["x"] + across * box["width"], box["y"] + down * box["height"]


def needs(found, what):
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"This test needs {what}.")


@pytest.fixture(scope="package")
def browser():
    needs(CHROMIUM, "Chromium on the PATH, or CHROMIUM set to a browser's path")
    with chromium() as running:
        yield running


@pytest.fixture(scope="package")
def server(browser):
    with serve() as running:
        yield running


@pytest.fixture
def open_address(browser):
    tabs = []

    def open_one(address, **options):
        tabs.append(Tab(browser, address, **options))
        return tabs[-1]

    yield open_one
    for tab in tabs:
        tab.page.close()
    assert [fault for tab in tabs for fault in tab.faults] == []


@pytest.fixture
def open_tab(server, open_address):
    def open_one(path, **options):
        tab = open_address(f"{server.url}/{path}", **options)
        tab.settle()
        return tab

    return open_one
