"""Settings that survive a page switch but stay out of the address."""

from dataclasses import dataclass, field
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

    statistic: str = "mean"
    column: str | None = None  # whose distribution is showing
    cluster: int = 0  # whose typical rows are showing
    known_labels: str | None = None
    chosen_clusters: list[int] = field(default_factory=list)  # to merge or split

    key_columns: list[str] = field(default_factory=list)  # of the report
    report_rows: bool = False

    fit_models: str | None = None  # that the table of fits lists; None suits the data's size
    fit_k_max: int = 9
    fit_test: bool = False
