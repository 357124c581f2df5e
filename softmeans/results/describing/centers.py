"""The model's own centres, in the table's units."""

import numpy as np
import pandas as pd

from softmeans.results.analysis import Analysis
from softmeans.results.naming import distinct
from softmeans.tables.cells import date_of
from softmeans.tables.features import with_angles

ROUNDING = 1e-12  # of a column's largest centre: anything smaller is a zero, but for rounding


def centers_table(analysis: Analysis) -> pd.DataFrame:
    """The first four columns always have these names; a feature that shares one is tagged."""
    prepared, sizes = analysis.prepared, analysis.sizes
    table = {
        "cluster": np.arange(1, analysis.k + 1),
        "name": analysis.names,
        "rows": sizes,
        "share": sizes / sizes.sum(),
    }
    # A centre found on a log scale is not the column's mean, and must not be quoted as one.
    wanted = [
        f"{f.name} (typical)" if f.log else f.column if f.turn else f.name
        for f in prepared.features
    ]
    headings = distinct(wanted, table, "centre")
    centers = with_angles(prepared.features, prepared.to_original(analysis.fit.centers))
    centers[np.abs(centers) < ROUNDING * np.abs(centers).max(axis=0)] = 0
    for heading, feature, values in zip(headings, prepared.features, centers.T, strict=True):
        if not feature.is_sine:
            table[heading] = (
                [date_of(days) for days in values] if feature.kind == "date" else values
            )
    return pd.DataFrame(table)
