"""The tour in Firefox and WebKit. Playwright drives only its own builds, so this uses WebDriver."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait

from benchmarks.stage import IDLE, ROOT, serve
from tests.browser.conftest import PATIENCE, needs

PENGUINS = ROOT / "softmeans" / "tables" / "examples" / "penguins.csv"
# The app itself, but with Plotly slow to arrive.
SLOW_PLOTLY = """
import time
from softmeans.cli import main
from softmeans.server import routes
contents = routes._contents
routes._contents = lambda path: time.sleep(1.5 * (path == routes.PLOTLY)) or contents(path)
main()
"""


@contextmanager
def firefox():
    binary, driver = (
        shutil.which("firefox-esr") or shutil.which("firefox"),
        shutil.which("geckodriver"),
    )
    needs(binary and driver, "Firefox and geckodriver")
    options = webdriver.FirefoxOptions()
    options.binary_location = binary
    options.add_argument("--headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(driver)) as browser:
        yield browser


@contextmanager
def webkit():
    binary = next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), None)
    driver = shutil.which("WebKitWebDriver")
    needs(binary and driver and shutil.which("Xvfb"), "WebKitGTK's driver and Xvfb")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(binary)
    options.add_argument("--automation")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1400x900x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            shown_on = os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}"}
            with webdriver.WebKitGTK(
                options, webdriver.WebKitGTKService(driver, env=shown_on)
            ) as browser:
                yield browser
        finally:
            screen.terminate()


@pytest.fixture(scope="module")
def slow_server():
    with serve([sys.executable, "-c", SLOW_PLOTLY]) as server:
        yield server


@pytest.mark.parametrize("launch", [firefox, webkit])
def test_the_tour(slow_server, launch):
    with launch() as browser:

        def until(expression):
            script = f"const $ = (s) => document.querySelector(s); return {expression}"
            return WebDriverWait(browser, PATIENCE / 1000, 0.1).until(
                lambda _: browser.execute_script(script), expression
            )

        def go(title, heading=None):
            links = "[...document.querySelectorAll('[data-testid=stTopNavLink]')]"
            until(f"{links}.find((link) => link.innerText.includes('{title}'))").click()
            until(f"$('h2')?.innerText.includes('{heading or title}')")
            until(f"$('{IDLE}') && $('.sm-plot .main-svg')")

        def picture():
            return until("$('.sm-canvas').toDataURL()")

        browser.set_window_size(1366, 860)
        browser.get(f"{slow_server.url}/kmeans?step=1")
        plot = until("$('.sm-handle') && $('.nsewdrag')")
        ActionChains(browser).move_to_element_with_offset(plot, -250, -150).click().perform()
        until("document.querySelectorAll('.sm-handle').length === 5")

        go("Data")
        until("$('input[type=file]')").send_keys(str(PENGUINS))
        until("document.body.innerText.includes('Left out 2 of 344 rows')")
        for title in ("k-means", "Mixtures", "Temperature", "Picture"):
            go(title)
            before = picture()
            ActionChains(browser).send_keys(Keys.PAGE_DOWN * 2).perform()
            WebDriverWait(browser, PATIENCE / 1000).until(
                lambda _, before=before: picture() != before
            )
        go("Choose K")
        until("document.body.innerText.includes('3 overlapping clusters')")
        go("Lessons", "The start decides")
        go("Results")
        browser.refresh()
        until("document.body.innerText.includes('penguins.csv · 344') && $('.scatterlayer .point')")
        assert not browser.execute_script("return document.querySelector('[data-testid=stAlert]')")
