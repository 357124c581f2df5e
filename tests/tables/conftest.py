import numpy as np
import pandas as pd
import pytest

from softmeans.tables import Table


@pytest.fixture
def rng():
    return np.random.default_rng(0)


@pytest.fixture
def table_of():
    """A table in which every column is a feature, whatever it looks like."""

    def build(**columns):
        frame = pd.DataFrame(columns)
        return Table("test", frame.to_csv(), frame, frame)

    return build
