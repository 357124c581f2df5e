"""Files of other programs, and small ones that would grow enormous."""

import bz2
import io
import json
import lzma
import zipfile

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pyreadstat
import pytest

from softmeans import analyse
from softmeans.tables import Dialect, TableError, default_recipe, read_table

FRAME = pd.DataFrame({"age": [50, 31, 68], "spend": [5.5, 40.25, 1.5]})
CSV = FRAME.to_csv(index=False).encode()


def zipped(parts):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    return file.getvalue()


def parquet(store_schema=True, **columns):
    pq.write_table(pa.table(columns), file := io.BytesIO(), store_schema=store_schema)
    return file.getvalue()


@pytest.mark.parametrize(
    "data",
    [
        *(FRAME.to_json(orient=form).encode() for form in ("records", "columns", "split")),
        FRAME.to_json(orient="records", indent=2).encode("utf-8-sig"),
        FRAME.to_json(orient="records", lines=True).replace("\n", "\r\n").encode(),
        json.dumps({"count": 3, "results": FRAME.to_dict("records")}).encode(),
        json.dumps([list(FRAME), *FRAME.to_numpy().tolist()]).encode(),
        FRAME.to_json(orient="records").encode("utf-16"),
        bz2.compress(CSV),
        lzma.compress(CSV),
        zipped({"__MACOSX/._a.csv": "x" * 999, "a.csv": CSV, "about.pdf": "x" * 999}),
    ],
    ids=lambda data: str(len(data)),
)
def test_the_same_table(data):
    assert read_table(data, "a").frame.equals(FRAME)


def test_the_files_of_a_zip_are_offered_as_sheets():
    data = zipped({"small.csv": "x\n1.5\n2\n", "large.csv": CSV})
    assert read_table(data, "a.zip").sheets == ("large.csv", "small.csv")
    assert list(read_table(data, "a.zip", Dialect(sheet="small.csv")).frame) == ["x"]


def test_arff_keeps_its_categories_gaps_and_dates():
    head = "@relation r\n@attribute 'a b' real\n@attribute c {1,2}\n@attribute d date yyyy-MM-dd\n"
    table = read_table(f"{head}@data\n1.5,1,2024-01-02\n?,2,2024-01-13\n3,1,?\n".encode(), "a")
    assert (table.features, table.frame["a b"].count(), table.frame["d"][1].day) == (["a b"], 2, 13)


def test_spss_labels(tmp_path):
    frame = pd.DataFrame({"sex": [1, 2, 2, 1], "mood": [1, 3, 9, 2], "pay": [0, 7.5, 3.5, 8]})
    pyreadstat.write_sav(
        frame,
        tmp_path / "a.sav",
        column_labels={"mood": "How do you feel?"},
        variable_value_labels={
            "sex": {1: "man", 2: "woman"},
            "mood": {1: "blue", 2: "so-so", 3: "sunny", 9: "refused"},
            "pay": {0: "none"},
        },
        variable_measure={"sex": "nominal", "mood": "ordinal", "pay": "scale"},
        missing_ranges={"mood": [9]},
    )
    table = read_table((tmp_path / "a.sav").read_bytes(), "a.sav")
    assert table.frame["sex"].tolist() == ["man", "woman", "woman", "man"]
    np.testing.assert_array_equal(table.frame[table.features].T, [[1, 3, np.nan, 2], frame["pay"]])
    assert (table.original["mood"][1], table.details["mood"].label) == ("sunny", "How do you feel?")


def test_a_far_stray_cell_in_xlsx(workbook):
    def fill(sheet):
        sheet.write_column(0, 0, ["x", 1.5, 2.5])
        sheet.write("CQ1048576", 1)

    with pytest.raises(TableError, match="row 1,048,576, but is nearly all empty"):
        read_table(workbook(data=fill), "a.xlsx")


def test_a_far_stray_cell_in_ods():
    cell = '<table:table-cell office:value-type="float" office:value="1"/>'
    rows = (
        f"<table:table-row>{cell}</table:table-row>"
        '<table:table-row table:number-rows-repeated="1048574"><table:table-cell/>'
        "</table:table-row>"
        f'<table:table-row><table:table-cell table:number-columns-repeated="94"/>{cell}'
    )
    data = zipped({"content.xml": f'<table:table table:name="s" table:style-name="t">{rows}'})
    with pytest.raises(TableError, match="“s” reaches down to row 1,048,576"):
        read_table(data, "a.ods")


@pytest.mark.parametrize("as_dictionary", [False, True])
def test_parquet_of_repeated_long_text(as_dictionary):
    text = pa.DictionaryArray.from_arrays(np.zeros(300_000, np.int32), ["x" * 10_000])
    with pytest.raises(TableError, match="unpacks to more than"):
        read_table(parquet(as_dictionary, x=np.arange(300_000) % 7, text=text), "a.parquet")


def test_parquet_of_nanoseconds():
    ticks = [1, 10**9 + 7, 3 * 10**9]
    kinds = {"time": pa.time64("ns"), "moment": pa.timestamp("ns"), "wait": pa.duration("ns")}
    data = parquet(**{name: pa.array(ticks, kind) for name, kind in kinds.items()})
    frame = read_table(data, "a.parquet").frame
    np.testing.assert_allclose(frame[["time", "wait"]].T, [np.array(ticks) / 1e9] * 2, atol=1e-6)


def test_a_gene_table_starts_with_the_columns_that_vary_most():
    X = np.random.default_rng(0).normal(size=(30, 2100)).round(2)
    X[:12, -100:] += 4
    table = read_table(pd.DataFrame(X).add_prefix("g").to_csv(index=False).encode(), "genes.csv")
    chosen = default_recipe(table).columns
    assert (len(table.features), len(chosen), chosen[-100]) == (2100, 1000, "g2000")
    assert analyse(table).labels.tolist() == [1] * 12 + [0] * 18
