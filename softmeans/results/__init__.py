"""A clustering of a prepared table: what it says, and the files that carry it away."""

from softmeans.results.clustering import EXACT_SILHOUETTE_ROWS, Clustering, Method, cluster
from softmeans.results.comparison import compare, label_columns
from softmeans.results.csv_export import centers_csv, to_csv
from softmeans.results.labelling import Labelled, assign_rows, label_rows
from softmeans.results.script_export import script
from softmeans.results.summary import (
    centers_table,
    describe,
    doubtful_rows,
    profile,
    readable_centers,
    typical_rows,
)
from softmeans.results.xlsx_export import XLSX_ROW_LIMIT, fits_xlsx, to_xlsx

__all__ = [
    "EXACT_SILHOUETTE_ROWS",
    "XLSX_ROW_LIMIT",
    "Clustering",
    "Labelled",
    "Method",
    "assign_rows",
    "centers_csv",
    "centers_table",
    "cluster",
    "compare",
    "describe",
    "doubtful_rows",
    "fits_xlsx",
    "label_columns",
    "label_rows",
    "profile",
    "readable_centers",
    "script",
    "to_csv",
    "to_xlsx",
    "typical_rows",
]
