"""From a file, an example or a generator to a table, and from a table to features."""

from softmeans.tables.advice import Advice, advise, remedies
from softmeans.tables.defaults import default_recipe
from softmeans.tables.examples import EXAMPLES, Example, load_example
from softmeans.tables.fitted_recipe import FittedRecipe
from softmeans.tables.preparation import Prepared, prepare
from softmeans.tables.reading import LIMITS, read_table, sheet_names, table_from_frame
from softmeans.tables.recipe import Recipe
from softmeans.tables.shapes import SHAPES, Shape, generate
from softmeans.tables.sources import File, Source, table_from
from softmeans.tables.steps import Filter, Grouping, Retype, Steps, Summary
from softmeans.tables.table import Dialect, Table, TableError

__all__ = [
    "EXAMPLES",
    "LIMITS",
    "SHAPES",
    "Advice",
    "Dialect",
    "Example",
    "File",
    "Filter",
    "FittedRecipe",
    "Grouping",
    "Prepared",
    "Recipe",
    "Retype",
    "Shape",
    "Source",
    "Steps",
    "Summary",
    "Table",
    "TableError",
    "advise",
    "default_recipe",
    "generate",
    "load_example",
    "prepare",
    "read_table",
    "remedies",
    "sheet_names",
    "table_from",
    "table_from_frame",
]
