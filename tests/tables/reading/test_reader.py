"""Limits, refusals and digests."""

import gzip
import io
import zipfile

import numpy as np
import pandas as pd
import pytest

from softmeans.tables.reading import LIMITS, limits, read_table, table_from_frame
from softmeans.tables.table import TableError


def zipped(name, content):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return file.getvalue()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b" \r\n\r\n", "empty"),
        (b"\xef\xbb\xbf", "empty"),
        (b",,\n,,\n", "empty"),
        (b"sep=;\n", "empty"),
        (np.random.default_rng(0).bytes(5000), "binary"),
        (np.arange(500).tobytes(), "binary"),
        (b"%PDF-1.7\n1 0 obj\n", "PDF"),
        (b"\x89PNG\r\n\x1a\n", "picture"),
        (b'[{"x": 1,\n"y": 2}', "JSON is broken or cut off on line 2"),
        (b'{"x": 1}', "no list of records"),
        (gzip.compress(b"x\n1\n")[:-9], "damaged or cut off"),
        (gzip.compress(zipped("table.csv", "x\n1\n")), "another archive"),
        (zipped("notes.pdf", "x"), "holds no table"),
        (zipped("word/document.xml", "x"), "a document"),
        (b"$FL2@(#) SPSS", "SPSS file is damaged"),
        (b"<stata_dta><header>", "Stata file is damaged"),
        (b"@relation a\n@attribute x real\n@data\n1,2\n", "ARFF"),
        (b"SQLite format 3", "a database"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_a_table_is_refused(data, cause):
    with pytest.raises(TableError, match=cause):
        read_table(data, "table.csv")


def test_the_limits_are_stated():
    assert all(figure in LIMITS for figure in ("200 MB", "2,000,000 rows", "25,000 columns"))


def test_too_many_bytes():
    with pytest.raises(TableError, match="200 MB"):
        read_table(bytes(limits.MAX_BYTES + 1), "table.csv")


def test_the_row_limit_is_exact(read):
    text = "x\n" + "1\n5\n" * (limits.MAX_ROWS // 2)
    assert len(read(text).frame) == limits.MAX_ROWS
    with pytest.raises(TableError, match="2,000,000 rows"):
        read(text + "1\n")


def test_the_column_limit_is_exact(read, monkeypatch):
    monkeypatch.setattr("softmeans.tables.reading.limits.MAX_COLUMNS", 1000)
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(3, 1001))).add_prefix("x")
    assert len(read(frame.iloc[:, :1000].to_csv(index=False)).features) == 1000
    with pytest.raises(TableError, match="1,001 columns"):
        read(frame.to_csv(index=False))


def test_a_workbook_that_unpacks_too_far(monkeypatch):
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", limits.MEGABYTE)
    with pytest.raises(TableError, match="unpacks to more than"):
        read_table(zipped("xl/sharedStrings.xml", bytes(2 * limits.MEGABYTE)), "book.xlsx")


def test_large_files_that_differ_in_one_cell(read):
    half = "1.5,2.5\n3.5,4.5\n" * 50_000
    one, other = (read(f"x,y\n{half}{cell},1\n{half}") for cell in (7, 8))
    assert one.digest != other.digest
    assert (one.frame != other.frame).sum().sum() == 1


def test_large_frames_that_differ_in_one_cell():
    frame = pd.DataFrame({"x": np.arange(200_000.0), "y": 1.0, "group": "a"})
    changed = frame.copy()
    changed.loc[123_456, "y"] = 2
    table = table_from_frame(frame, "Blobs")
    assert table.features == ["x", "y"]
    assert table.digest == table_from_frame(frame.copy(), "Blobs").digest
    assert table.digest != table_from_frame(changed, "Blobs").digest
    assert table.digest != table_from_frame(frame.rename(columns={"x": "z"}), "Blobs").digest
