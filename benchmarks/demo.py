"""Films the real app for the README: `python -m benchmarks.demo docs`."""

import io
import sys
from pathlib import Path

import numpy as np
from PIL import Image
from playwright.sync_api import Page

from benchmarks.stage import chromium, serve, settle

SIZE = (1120, 630)
SHRUNK = (840, 472)
# The page, the slider positions to film, and milliseconds for each.
SHOTS = (
    ("kmeans?step=0", range(14), 380),
    ("mixtures?step=0", range(0, 52, 2), 180),
    ("temperature?centres=refitted", range(50, 4, -2), 150),
    ("picture?photo=dahlia&step=0", range(0, 20, 2), 300),
)


def film(page: Page, address: str, frames: range) -> list[Image.Image]:
    page.goto(address)
    settle(page)
    slider, pictures = page.get_by_role("slider"), []
    for frame in np.unique(np.minimum(frames, int(slider.get_attribute("max") or 0)))[
        :: np.sign(frames.step)
    ]:
        slider.fill(str(frame))
        slider.blur()
        picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
        pictures.append(picture.resize(SHRUNK, Image.Resampling.LANCZOS))
    return pictures


def main(folder: Path) -> None:
    pictures: list[Image.Image] = []
    durations: list[int] = []
    with serve() as server, chromium() as browser:
        page = browser.new_page(viewport={"width": SIZE[0], "height": SIZE[1]})
        page.set_default_timeout(120_000)
        for path, frames, duration in SHOTS:
            shot = film(page, f"{server.url}/{path}", frames)
            ends = np.vstack([np.asarray(shot[at]) for at in (0, len(shot) // 2, -1)])
            palette = Image.fromarray(ends).quantize(128)
            pictures += [p.quantize(palette=palette, dither=Image.Dither.NONE) for p in shot]
            durations += [duration] * (len(shot) - 1) + [1200]
        page.set_viewport_size({"width": 1366, "height": 1230})
        page.goto(f"{server.url}/results?data=penguins")
        page.get_by_role("button", name="Suggest names").click()
        page.mouse.move(0, 0)
        page.wait_for_timeout(2000)
        page.screenshot(path=folder / "results.png")
    pictures[0].save(
        folder / "demo.gif", save_all=True, append_images=pictures[1:], duration=durations, loop=0
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
