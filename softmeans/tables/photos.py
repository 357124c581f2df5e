"""A photograph as a table: a row for each pixel, with its red, green and blue."""

import io
from dataclasses import dataclass
from functools import cache

import numpy as np
from PIL import Image, ImageOps

from softmeans.tables.table import TableError
from softmeans.tables.wording import quoted

LONGEST_SIDE = 420  # pixels
MOST_PIXELS = 60_000_000
MAX_BYTES = 40 * 2**20
CHANNELS = ("red", "green", "blue")


@dataclass(frozen=True)
class Photo:
    title: str
    file: str  # among scikit-learn's sample images
    credit: str


PHOTOS = {
    "pagoda": Photo("Pagoda", "china.jpg", "Photograph by danielbuechele on Flickr, CC BY 2.0."),
    "dahlia": Photo("Dahlia", "flower.jpg", "Photograph by vultilion on Flickr, CC BY 2.0."),
}


@cache
def built_in_photo(name: str) -> bytes:
    from sklearn.datasets import load_sample_image

    return _small_png(Image.fromarray(load_sample_image(PHOTOS[name].file)))


def read_photo(data: bytes, name: str) -> bytes:
    """As a small PNG, the right way up, and on white where it was transparent."""
    try:
        image: Image.Image = Image.open(
            io.BytesIO(data), formats=["JPEG", "PNG", "WEBP", "GIF", "BMP", "TIFF", "AVIF"]
        )
        image.draft("RGB", (2 * LONGEST_SIDE, 2 * LONGEST_SIDE))
        if image.width * image.height > MOST_PIXELS:
            raise Image.DecompressionBombError
        image = ImageOps.exif_transpose(image)
        if image.mode.startswith("I;16"):
            image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
        return _small_png(image.convert("RGBA"))
    except Image.DecompressionBombError:
        raise TableError(f"{quoted(name)} has over {MOST_PIXELS:,} pixels. Shrink it.") from None
    except (OSError, ValueError, SyntaxError):
        raise TableError(
            f"{quoted(name)} is damaged, or is not a picture that can be read. Save it as a JPEG "
            "or a PNG."
        ) from None


def _small_png(image: Image.Image) -> bytes:
    image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    paper = Image.new("RGBA", image.size, "white")
    flat = Image.alpha_composite(paper, image.convert("RGBA")).convert("RGB")
    flat.save(file := io.BytesIO(), "png", compress_level=1)
    return file.getvalue()


def pixels_of(png: bytes) -> np.ndarray:
    """(height, width, 3)."""
    return np.asarray(Image.open(io.BytesIO(png)))
