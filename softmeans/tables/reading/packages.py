"""SPSS and Stata files, with their labels and their declared missing values."""

import io
from typing import Any

import pandas as pd

from softmeans.tables.reading.limits import check_shape
from softmeans.tables.table import Details, TableError


def read_package(
    data: bytes, package: str, notes: list[str]
) -> tuple[pd.DataFrame, pd.DataFrame, dict[str, Details]]:
    """The values, the cells as the package shows them, and the columns' details."""
    import pyreadstat

    read: Any = pyreadstat.read_sav if package == "SPSS" else pyreadstat.read_dta
    try:
        _, about = read(io.BytesIO(data), metadataonly=True)
        check_shape(about.number_rows or 0, about.number_columns)
        values, about = read(io.BytesIO(data), dates_as_pandas_datetime=True)
    except (
        pyreadstat.ReadstatError,
        pyreadstat.PyreadstatError,
        UnicodeError,
        OverflowError,
    ) as error:
        raise TableError(f"The {package} file is damaged or cut off. Save it again.") from error
    notes.append(f"Read as {package}, with its declared missing values as gaps.")

    shown, details = values.copy(deep=False), {}
    for name, label in about.column_names_to_labels.items():
        labels, cells = about.variable_value_labels.get(name, {}), values[name]
        order = None
        # An amount may have a label or two. Only a column that is labelled throughout is coded.
        if labels and cells.dropna().isin(labels).all():
            shown[name] = cells.map(labels).astype("str")
            steps = sorted(code for code in labels if not isinstance(code, str))
            is_ordered = about.variable_measure.get(name) in ("ordinal", "scale") and len(steps) > 2
            if is_ordered and cells.max() <= len(steps) and cells.min() >= 1:
                order = tuple(labels.get(code, "") for code in range(1, int(cells.max()) + 1))
            values[name] = cells if order else shown[name]
        details[name] = Details(order, label)
    return values, shown, details
