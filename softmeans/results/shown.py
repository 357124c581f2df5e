"""A table in two forms: as it is read, and as it is downloaded."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
import pandas as pd


@dataclass(frozen=True, eq=False)
class ShownTable:
    values: pd.DataFrame  # with nothing rounded
    text: pd.DataFrame
    shades: np.ndarray = field(default_factory=lambda: np.empty(0))  # a cell's sds from the usual
    keys: Sequence[object] = ()  # what each line of `text` stands for
