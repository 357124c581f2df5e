"""Settings that survive a page switch but stay out of the address."""

from dataclasses import dataclass
from typing import Literal

from softmeans.tables.painting import SIDE


@dataclass
class Choices:
    example: str = "faithful"  # the latest of each, to come back to
    shape: str = "blobs"

    tool: Literal["paint", "erase"] = "paint"
    brush: float = 0.8
    x: float = SIDE / 2  # where the tool is used without a pointer
    y: float = SIDE / 2

    target: str | None = None  # the column to predict

    detail: str | None = None
    cluster: int = 0  # whose typical rows are showing
    known_labels: str | None = None
