"""An analysis of a prepared table: what it says, and the files that carry it away."""

from softmeans.results.analysis import Analysis, analyse, cluster
from softmeans.results.comparison import compare, label_columns
from softmeans.results.descriptions import (
    centers_table,
    describe,
    doubtful_rows,
    profile,
    readable_centers,
    typical_rows,
    unusual_rows,
)
from softmeans.results.exports.csv import centers_csv, to_csv
from softmeans.results.exports.script import script
from softmeans.results.exports.xlsx import fits_xlsx, to_xlsx
from softmeans.results.labelling import Labelled, label_rows
from softmeans.results.methods import METHODS, Method
from softmeans.results.reasons import reasons_table
from softmeans.results.saving import load
from softmeans.results.scorer import Scorer, assign_rows
from softmeans.results.stability import overlaps

__all__ = [
    "METHODS",
    "Analysis",
    "Labelled",
    "Method",
    "Scorer",
    "analyse",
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
    "load",
    "overlaps",
    "profile",
    "readable_centers",
    "reasons_table",
    "script",
    "to_csv",
    "to_xlsx",
    "typical_rows",
    "unusual_rows",
]
