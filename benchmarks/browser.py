"""What a user waits for, timed in a real browser: `python -m benchmarks.browser [part ...]`."""

import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from statistics import median
from typing import NamedTuple

import numpy as np
import pandas as pd
import psutil
import pyarrow as pa
import pyarrow.csv
from playwright.sync_api import Browser, Locator, Page, ViewportSize

from benchmarks import room
from benchmarks.slider_peer import slider_page
from benchmarks.stage import Server, chromium, serve, settle
from benchmarks.stopwatch import peak_resident
from softmeans.tables import generate

PAINTED = "new Promise(done => requestAnimationFrame(() => setTimeout(done)))"
IDENTITY = "document.querySelector('.sm-player')?.dataset.identity"
GIGABYTE = 1e9
LAPTOP: ViewportSize = {"width": 1366, "height": 768}


class Row(NamedTuple):
    action: str
    measured: str
    target: str
    met: bool


def within(action: str, seconds: float, target: float) -> Row:
    return Row(action, f"{seconds:.2f} s", f"{target:g} s", seconds <= target)


def dragging(browser: Browser) -> Iterator[Row]:
    theirs = []
    for trace in ("scatter", "scattergl"):
        with browser.new_page(viewport=LAPTOP) as page:
            page.set_content(slider_page(trace))
            theirs.append(_drag(page, page.locator(".slider-rail-touch-rect"), moves=40))
    with _warm() as server:
        for action, path in [("Drag the temperature", "temperature?"), ("Scrub EM", "mixtures?")]:
            with _tab(browser, server, f"{path}rows=5000&step=0") as page:
                settle(page)
                page.evaluate("addEventListener('input', () => paints++)")
                repaint = _drag(page, page.get_by_role("slider"))
            measured = f"{1 / repaint:.0f} a second; Plotly's own slider {1 / min(theirs):.0f}"
            yield Row(f"{action}, 5,000 points", measured, "30", 1 / repaint >= 30)


def _drag(page: Page, slider: Locator, moves: int = 150) -> float:
    """Seconds a repaint while the pointer is held and jumps about the slider."""
    box = slider.bounding_box()
    assert box
    # Each jump is over a third of the track, so that each lands on another frame.
    xs = box["x"] + box["width"] * (0.02 + 0.96 * (np.arange(moves) * 0.382 % 1))
    page.evaluate("window.paints = 0")
    page.mouse.move(xs[-1], y := box["y"] + box["height"] / 2)
    page.mouse.down()
    page.evaluate("window.paints = 0")
    began = time.perf_counter()
    for x in xs:
        page.mouse.move(x, y)  # returns once the browser has handled it, which is once a frame
    page.evaluate(PAINTED)
    return (time.perf_counter() - began) / page.evaluate("paints")


def changing(browser: Browser) -> Iterator[Row]:
    pages = {
        "k-means": "kmeans?",
        "Mixtures": "mixtures?",
        "Temperature": "temperature?",
        "Temperature, refitted": "temperature?centres=refitted&",
    }
    with _warm() as server:
        for title, path in pages.items():
            with _tab(browser, server, f"{path}rows=5000&data_seed=11&k=2&step=0") as page:
                settle(page)
                page.get_by_role("slider").press("ArrowLeft")  # paused, as when one is choosing
                more = page.get_by_test_id("stNumberInputStepUp")
                more.hover()
                waits = [
                    _timed(
                        page, lambda: _click(page), f"{IDENTITY} !== '{page.evaluate(IDENTITY)}'"
                    )
                    for _ in range(7)
                ]
            yield within(f"Change K, 5,000 rows: {title}", median(waits), 0.5)


def choosing(browser: Browser) -> Iterator[Row]:
    with _warm() as server:
        for rows, columns, target in [(500, 2, 1), (10_000, 10, 5)]:
            waits = []
            for seed in (21, 22, 23):
                query = f"data?rows={rows}&columns={columns}&data_seed={seed}"
                with _tab(browser, server, query) as page:
                    settle(page)
                    waits.append(_open_choose_k(page))
                    page.wait_for_selector(".sm-plot .scatterlayer .trace:nth-child(3)")
            yield within(f"Open Choose K, {rows:,} × {columns}", median(waits), target)


def starting(browser: Browser) -> Iterator[Row]:
    def start(cache: str) -> float:
        began = time.perf_counter()
        with serve(env={"NUMBA_CACHE_DIR": cache}) as server, _tab(browser, server, "") as page:
            page.wait_for_selector(".sm-plot .main-svg", state="attached")
            wait = time.perf_counter() - began
            for name in room.PAGES:  # until the compiling in the background has finished
                room.Client(server, name, rows=100).socket.close()
        return wait

    with tempfile.TemporaryDirectory() as empty:
        yield within("Start, first ever", start(empty), 10)
        yield within("Start, afterwards", median(start(empty) for _ in range(3)), 4)


def uploading(browser: Browser) -> Iterator[Row]:
    frame = generate("blobs", 1_000_000, 6, columns=10, seed=31).frame.drop(columns="group")
    yield from _upload(browser, frame)
    yield from _upload(browser, frame * np.pi)  # every digit written out, which nears the limit


def _upload(browser: Browser, frame: pd.DataFrame) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "million.csv"
        pyarrow.csv.write_csv(pa.Table.from_pandas(frame), path)
        with (
            _warm() as server,
            peak_resident(server.pid) as peak,
            _tab(browser, server, "data") as page,
        ):
            settle(page)
            field, shown = page.locator("input[type=file]"), _has(".sm-hint", "1,000,000 rows")
            preview = _timed(page, lambda: field.set_input_files(path), shown)
            size = f"{path.stat().st_size / 1e6:.0f} MB"
            yield within(f"Upload 1,000,000 × 10 ({size}): preview", preview, 6)
            began = time.perf_counter()
            _link(page, "Results").click()
            with page.expect_download() as download:
                page.get_by_role("button", name="Rows, CSV").click()
            file = download.value.path()
            seconds, most = preview + time.perf_counter() - began, peak[0] / GIGABYTE
            assert file.read_bytes().count(b"\n") == len(frame) + 1
            yield within("… from the upload to the labelled download", seconds, 15)
            yield Row("… peak memory", f"{most:.2f} GB", "1.2 GB", most < 1.2)
            yield from _keeping(page, Path(folder) / "million.softmeans")


def _keeping(page: Page, path: Path) -> Iterator[Row]:
    def until_named(act: Callable[[], object]) -> float:
        began = time.perf_counter()
        act()
        page.get_by_label("Name of cluster 1").wait_for()
        settle(page)
        return time.perf_counter() - began

    page.get_by_role("button", name="Save").first.click()
    began = time.perf_counter()
    with page.expect_download() as download:
        page.get_by_role("button", name="With its rows").click()
    download.value.save_as(path)
    yield within(f"… saved ({path.stat().st_size / 1e6:.0f} MB)", time.perf_counter() - began, 15)
    yield within("… back on Results after a refresh", until_named(page.reload), 15)
    _link(page, "Data").click()
    page.get_by_role("button", name="Open saved").click()
    box = page.get_by_test_id("stPopoverBody").locator("input[type=file]")
    yield within("… the saved file opened", until_named(lambda: box.set_input_files(path)), 15)


def straining(browser: Browser) -> Iterator[Row]:
    """Every page, on tables at the limits. Each is left after a second, whatever it is doing."""
    rng = np.random.default_rng(41)
    for (n, d), k in {
        (2_000_000, 2): 50,
        (20_000, 384): 20,
        (2_000, 1_000): 50,
        (60, 25_000): 20,
    }.items():
        X = rng.normal(size=(n, d)) + rng.normal(0, 2, (6, d))[rng.integers(6, size=n)]
        with tempfile.TemporaryDirectory() as folder, _warm() as server:
            frame, path = pd.DataFrame(X.round(3)).add_prefix("x"), Path(folder) / "large.csv"
            pyarrow.csv.write_csv(pa.Table.from_pandas(frame), path)
            with _tab(browser, server, f"data?k={k}") as page:
                settle(page)
                upload = partial(page.locator("input[type=file]").set_input_files, path)
                waits = {
                    "Data": _timed(page, upload, f"{IDENTITY} !== '{page.evaluate(IDENTITY)}'")
                }
                stops = {}
                for title in ("k-means", "Mixtures", "Temperature", "Choose K", "Results"):
                    _link(page, "Lessons").click()
                    page.wait_for_function(_has("h2", "The start decides"))
                    settle(page)
                    fresh = f"{_has('h2', title)} && {_new_plot(page.evaluate(IDENTITY))}"
                    waits[title] = _timed(page, _link(page, title).click, fresh)
                    page.wait_for_timeout(1000)
                    stops[title] = _time_to_stop(page, server)
        size, slowest, last = (
            f"{n:,} × {d:,}, K = {k}",
            max(waits, key=waits.__getitem__),
            max(stops, key=stops.__getitem__),
        )
        yield within(f"{size}: the slowest first plot ({slowest})", waits[slowest], 5)
        yield within(f"… the slowest to be abandoned ({last})", stops[last], 1)


def _new_plot(identity: str) -> str:
    plots = f".sm-player:not([data-identity='{identity}']) .main-svg"
    return f'document.querySelector("{plots}")'


def _time_to_stop(page: Page, server: Server) -> float:
    """From a click on another page until the server has fallen idle."""
    process, began = psutil.Process(server.pid), time.perf_counter()
    _link(page, "Lessons").click()
    page.wait_for_function(_has("h2", "The start decides"), polling=10)
    while process.cpu_percent(0.1) > 30:
        pass
    return time.perf_counter() - began - 0.1


def crowding(_browser: Browser) -> Iterator[Row]:
    with _warm() as server:
        waits, errors = room.crowd(server)
    action = f"Thirty visitors and a big sweep: 95% of {len(waits)} actions"
    yield within(action, float(np.quantile(waits, 0.95)), 1.5)
    yield Row("… errors", f"{errors}; the slowest action took {max(waits):.1f} s", "0", not errors)


def leaking(_browser: Browser) -> Iterator[Row]:
    with _warm() as server:
        sizes = room.memory_by_change(server)
    marks = [max(sizes[end - 50 : end]) for end in (50, 100, 150, 200)]
    measured = ", ".join(f"{size / 1e6:.0f}" for size in marks) + " MB"
    yield Row(
        "Memory by 50, 100, 150, 200 data sets", measured, "level", marks[3] < 1.05 * marks[1]
    )


@contextmanager
def _warm() -> Iterator[Server]:
    """A server that has compiled its kernels and imported its libraries."""
    with serve() as server:
        for page in room.PAGES:
            room.Client(server, page, rows=100).socket.close()
        yield server


@contextmanager
def _tab(browser: Browser, server: Server, path: str) -> Iterator[Page]:
    with browser.new_page(viewport=LAPTOP) as page:
        page.set_default_timeout(180_000)
        page.goto(f"{server.url}/{path}")
        yield page


def _timed(page: Page, act: Callable[[], object], finished: str) -> float:
    """Seconds from an act until a JavaScript condition holds and the page has been painted."""
    page.wait_for_timeout(500)
    began = time.perf_counter()
    act()
    page.wait_for_function(f"() => {finished}", polling=10)
    page.evaluate(PAINTED)
    return time.perf_counter() - began


def _open_choose_k(page: Page) -> float:
    _link(page, "Choose K").hover()
    return _timed(page, lambda: _click(page), _has(".sm-title", "BIC"))


def _link(page: Page, title: str) -> Locator:
    return page.get_by_test_id("stTopNavLink").filter(has_text=title)


def _click(page: Page) -> None:
    page.mouse.down()
    page.mouse.up()


def _has(selector: str, text: str) -> str:
    return (
        f"[...document.querySelectorAll('{selector}')].some(e => e.textContent.includes('{text}'))"
    )


PARTS = (dragging, changing, choosing, starting, uploading, straining, crowding, leaking)

if __name__ == "__main__":
    print("| What the user does | Measured | Target | |\n| --- | --- | --- | --- |")
    with chromium() as running:
        for part in PARTS:
            if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
                for *cells, met in part(running):
                    print(
                        f"| {' | '.join(map(str, cells))} | {'met' if met else '**missed**'} |",
                        flush=True,
                    )
