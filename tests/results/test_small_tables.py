"""The least that a table can be, taken through every result and download."""

import io

import numpy as np
import openpyxl
import pandas as pd
import pytest

from softmeans import results
from softmeans.tables import Recipe, prepare, table_from_frame

TABLES = {
    "five rows": ({"a": [1, 2, 3, 8, 9], "b": [5, 3, 4, 1, 0]}, 2),
    "one column": ({"a": [1.5, 2, 2.5, 8, 9, 9.5]}, 2),
    "a constant column": ({"a": [1, 2, 3, 8, 9], "b": [7] * 5}, 2),
    "nothing but a constant": ({"a": [7] * 5}, 1),
    "one row": ({"a": [1], "b": [2]}, 1),
}


@pytest.mark.parametrize("method", ["kmeans", "mixture", "verdict"])
@pytest.mark.parametrize("case", TABLES)
def test_every_result_is_finite_and_complete(case, method):
    columns, k = TABLES[case]
    table = table_from_frame(pd.DataFrame(columns), case)
    result = results.cluster(prepare(table, Recipe(tuple(columns))), results.Method(method, k))
    names, n = [""] * result.k, len(table.frame)

    assert np.isfinite(results.profile(result)).all(axis=None)
    assert np.isfinite(results.centers_table(result, names)[list(columns)]).all(axis=None)
    assert len(results.describe(result)) == result.k
    assert len(results.doubtful_rows(result, 0, count=9)) == result.sizes[0]
    labelled = results.label_rows(result, names)
    assert pd.read_csv(io.BytesIO(results.to_csv(labelled)))["cluster"].count() == n
    assert openpyxl.load_workbook(io.BytesIO(results.to_xlsx(labelled))).active.max_row == n + 1
