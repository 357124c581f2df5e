"""Bytes in, a typed table out, with notes on everything that was guessed or done.

    text, workbook  ->  grid  ->  region, header, body, totals  ->  columns  ->  exclusions
    Parquet, JSON, ARFF, SPSS, Stata, a data frame  ------------->

`reader` runs these steps in order, and is the place to start.
"""

from softmeans.tables.reading.limits import LIMITS
from softmeans.tables.reading.reader import read_frame, read_table, sheet_names, table_from_frame

__all__ = ["LIMITS", "read_frame", "read_table", "sheet_names", "table_from_frame"]
