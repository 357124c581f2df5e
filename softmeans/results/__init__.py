"""An analysis of a prepared table: what it says, and the files that carry it away."""

from softmeans.results.analysis import Analysis, analyse, cluster
from softmeans.results.comparison import compare, label_columns
from softmeans.results.describing.centers import centers_table
from softmeans.results.describing.names import suggested_names
from softmeans.results.describing.rows import doubtful_rows, typical_rows, unusual_rows
from softmeans.results.describing.rules import rules_for
from softmeans.results.describing.sentences import describe
from softmeans.results.describing.tables import profile
from softmeans.results.editing import merged, split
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
    "merged",
    "overlaps",
    "profile",
    "reasons_table",
    "rules_for",
    "script",
    "split",
    "suggested_names",
    "to_csv",
    "to_xlsx",
    "typical_rows",
    "unusual_rows",
]
