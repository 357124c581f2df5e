"""Four small real data sets. CREDITS.md says where each comes from."""

from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import files

from softmeans.tables.built_in import BuiltInTable
from softmeans.tables.reading import read_table
from softmeans.tables.table import Table


@dataclass(frozen=True)
class Example:
    title: str
    about: str
    credit: str
    k: int  # a natural number of clusters to start from
    not_measured: tuple[str, ...] = ()  # numeric columns that only record how it was collected


EXAMPLES = {
    "faithful": Example(
        "Old Faithful",
        "How long 272 eruptions of a Yellowstone geyser lasted, and the wait between them, "
        "in minutes.",
        "Azzalini and Bowman (1990); Härdle (1991)",
        k=2,
    ),
    "penguins": Example(
        "Palmer penguins",
        "Bill, flipper and body measurements of 344 Antarctic penguins of three species.",
        "Gorman, Williams and Fraser (2014); Horst, Hill and Gorman (2020)",
        k=3,
        not_measured=("year",),
    ),
    "iris": Example(
        "Iris flowers",
        "Petal and sepal sizes of 150 irises of three species, two of which overlap.",
        "Anderson (1935); Fisher (1936)",
        k=3,
    ),
    "wine": Example(
        "Italian wines",
        "Thirteen chemical measurements of 178 wines from three kinds of grape.",
        "Aeberhard and Forina (1992), UCI Machine Learning Repository",
        k=3,
    ),
}


@cache
def load_example(key: str) -> Table:
    example, file_name = EXAMPLES[key], f"{key}.csv"
    table = read_table(files(__name__).joinpath(file_name).read_bytes(), file_name)
    excluded = table.excluded | dict.fromkeys(example.not_measured, "not a measurement")
    table = replace(table, name=example.title, excluded=excluded)
    return BuiltInTable(**vars(table), maker="load_example", arguments=(key,))
