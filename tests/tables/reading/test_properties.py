"""Random tables in random dialects read back the same; random input never crashes."""

import csv
import gzip
import io

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from softmeans.tables.reading import read_table
from softmeans.tables.table import Dialect, TableError

SEEDED = settings(max_examples=200, derandomize=True, deadline=None, database=None)
TOWNS = ["Zürich", "New York", "Málaga", "Lee, A", 'the "Hub"', "a;b", "two\nlines"]


@st.composite
def tables(draw):
    random = np.random.default_rng(draw(st.integers(0, 10**6)))
    shape = draw(st.integers(5, 40)), draw(st.integers(2, 6))
    values = (random.normal(size=shape) * 10.0 ** random.integers(0, 7, shape[1])).round(2)
    if draw(st.booleans()):
        values[random.integers(1, shape[0]), random.integers(shape[1])] = np.nan
    return values


@st.composite
def notations(draw):
    decimal, group = draw(st.sampled_from([".|", ",|", ".|,", ",|.", ".|'", ",|\xa0"])).split("|")
    positive = draw(st.sampled_from(["{}", "€{}", "{} %", "{} €", "{} e", "{}*"]))
    negative = draw(st.sampled_from(["-{}", "({})"][: 1 + (positive[-1] not in "e*")])).format(
        positive
    )
    missing = draw(st.sampled_from(["", "NA", "?", "-", "#N/A", ":"]))

    def spell(value):
        digits = f"{abs(value):,.2f}".translate({ord("."): decimal, ord(","): group})
        return missing if np.isnan(value) else (negative if value < 0 else positive).format(digits)

    return spell


@SEEDED
@given(values=tables(), spell=notations(), data=st.data())
def test_any_dialect_reads_back_the_same_numbers(values, spell, data):
    def either(*options):
        return data.draw(st.sampled_from(options))

    names = ["town", *(f"size {letter}" for letter in "abcdef"[: values.shape[1]])]
    towns = [TOWNS[at % len(TOWNS)] for at in range(len(values))]
    records = [[town, *map(spell, row)] for town, row in zip(towns, values, strict=True)]
    above = either([], [names], [["Yearly survey"], [], names])
    total = either("Total", "Celkem", "Yhteensä")
    below = either([], [[], ["Source: the office"]], [[total, *map(spell, np.nansum(values, 0))]])
    text = io.StringIO()
    csv.writer(
        text,
        delimiter=either(",", ";", "\t", "|"),
        lineterminator=either("\n", "\r\n"),
        quoting=either(csv.QUOTE_MINIMAL, csv.QUOTE_ALL),
    ).writerows(above + records + below)
    pack = either(bytes, gzip.compress)
    encoding = either("utf-8", "utf-8-sig", "utf-16", "cp1252")

    table = read_table(pack(text.getvalue().encode(encoding)), "table.csv")
    np.testing.assert_array_equal(table.frame.iloc[:, 1:].to_numpy(float), values)
    assert table.original.to_numpy().tolist() == records
    assert list(table.frame) == names or not above


@SEEDED
@given(
    values=tables(),
    gap=st.sampled_from([" ", "   ", "\t"]),
    form=st.sampled_from(["%.2f", "%14.2f", "%.18e"]),
    line_end=st.sampled_from(["\n", "\r\n", "\r"]),
    named=st.booleans(),
)
def test_whitespace_tables_read_back(values, gap, form, line_end, named):
    header = gap.join("abcdef"[: values.shape[1]]) if named else ""
    file = io.BytesIO()
    np.savetxt(file, values, form, gap, line_end, header)
    np.testing.assert_array_equal(
        read_table(file.getvalue(), "a.txt").frame.to_numpy(float), values
    )


def short(value):
    power = min(len(str(value)) - 1, 6) // 3
    return f"€{value / 1000**power:g}{['', 'K', 'M'][power]}"


SPELLINGS = {
    "dash": lambda n: f"{n:,}".replace(",", ".") + (",-" if n % 2 else ",00"),
    "whole euros": lambda n: f"{n:,} €".replace(",", "."),
    "accounting": lambda n: f" $ {n:,.2f} " if n else " $ -   ",
    "short": short,
    "hours": lambda n: f"{n // 3600}:{n // 60 % 60:02}:{n % 60:02}",
    "flagged": lambda n: f"{n}{['', ' e', ' bp', '*'][n % 4]}",
}


@SEEDED
@given(
    values=st.lists(st.integers(0, 999) | st.integers(0, 999_999), min_size=4, max_size=30),
    spelling=st.sampled_from(list(SPELLINGS)),
)
def test_amounts_in_any_dress(values, spelling):
    rows = (f"k{i};{i * i % 7};{SPELLINGS[spelling](value)}\n" for i, value in enumerate(values))
    table = read_table("".join(["who;size;amount\n", *rows]).encode(), "a.csv")
    np.testing.assert_allclose(table.frame["amount"].to_numpy(float), values, rtol=1e-12)


PIECES = [
    *',,;\t  "\n\n\n\r#-.(%|é\0',
    "1",
    "25",
    "3.5",
    "1,234",
    "x",
    "NA",
    "Total",
    "2024",
    "sep=",
    "1:30",
    "2K",
    "$",
]


@settings(SEEDED, max_examples=500)
@given(
    pieces=st.lists(st.sampled_from(PIECES), max_size=40),
    separator=st.sampled_from([None, None, ",", " "]),
    header_row=st.sampled_from([None, None, 0, 2]),
)
def test_any_text_gives_a_table_or_an_explanation(pieces, separator, header_row):
    dialect = Dialect(separator=separator, header_row=header_row)
    try:
        table = read_table("".join(pieces).encode(), "table.csv", dialect)
    except TableError as refusal:
        assert str(refusal).endswith(".")
    else:
        assert len(table.frame) > 0
        assert table.frame.shape == table.original.shape
        assert table.frame.columns.is_unique
