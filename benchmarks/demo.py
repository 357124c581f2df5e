"""Films the real app for the README: `python -m benchmarks.demo docs/demo.gif`."""

import io
import sys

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
    ("temperature?centres=refitted", range(54, 24, -1), 120),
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


def main(target: str) -> None:
    pictures: list[Image.Image] = []
    durations: list[int] = []
    with serve() as server, chromium() as browser:
        page = browser.new_page(viewport={"width": SIZE[0], "height": SIZE[1]})
        page.set_default_timeout(120_000)
        for path, frames, duration in SHOTS:
            shot = film(page, f"{server.url}/{path}", frames)
            palette = shot[-1].quantize(96)
            pictures += [p.quantize(palette=palette, dither=Image.Dither.NONE) for p in shot]
            durations += [duration] * (len(shot) - 1) + [1200]
    pictures[0].save(target, save_all=True, append_images=pictures[1:], duration=durations, loop=0)


if __name__ == "__main__":
    main(sys.argv[1])
