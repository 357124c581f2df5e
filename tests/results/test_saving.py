import io
import json
import zipfile
from datetime import date, datetime, time, timedelta
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

import softmeans
from benchmarks.stage import ROOT
from softmeans.results import label_rows, reasons_table, to_csv
from softmeans.results.methods import MODELS
from softmeans.results.saving import archive, from_bytes, to_bytes
from softmeans.results.saving.columns import restored, stored
from softmeans.tables import TableError, load_example, read_table

SAVED = ROOT / "tests" / "data" / "saved"
UNTIDY = ROOT / "tests" / "data" / "untidy"


def members(data):
    with zipfile.ZipFile(io.BytesIO(data)) as opened:
        return {name: opened.read(name) for name in opened.namelist()}


def zipped(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as written:
        for name, part in parts.items():
            written.writestr(name, part)
    return file.getvalue()


def edited(data, edit):
    parts = members(data)
    index = json.loads(parts[archive.INDEX])
    edit(index)
    return zipped(parts | {archive.INDEX: json.dumps(index)})


def npy(array):
    np.save(file := io.BytesIO(), array, allow_pickle=True)
    return file.getvalue()


@pytest.mark.parametrize("path", sorted(SAVED.glob("*/*.softmeans")), ids=lambda path: path.stem)
def test_a_file_of_each_version_opens_whole(path):
    saved, expected = softmeans.load(path), pd.read_csv(path.parent / "expected.csv")
    names = expected[path.stem.removesuffix(" model")].fillna("").tolist()
    assert [[*saved.names, ""][j] for j in saved.assign(path.parent / "rows.csv")] == names
    assert saved.structure in ("separate", "overlapping", "none")
    if not path.stem.endswith(" model"):
        assert [[*saved.names, ""][j] for j in saved.labels] == names
        assert saved.prepared.table.original.equals(
            pd.read_csv(path.parent / "rows.csv", sep=";", dtype=str, keep_default_na=False)
        )


def test_this_version_has_such_a_file_for_every_type_of_model():
    files = (SAVED / f"version-{archive.VERSION}").glob("*.softmeans")
    indexes = (json.loads(members(path.read_bytes())[archive.INDEX]) for path in files)
    assert {index["model_type"] for index in indexes} == set(MODELS)


@pytest.mark.parametrize("name", ["workbook.xlsx", "european_excel.csv", "missing_markers.csv"])
def test_every_cell_comes_back(name):
    result = softmeans.analyse(read_table((UNTIDY / name).read_bytes(), name))
    back = from_bytes(to_bytes(result), name)
    table = result.prepared.table
    assert back.prepared.table.frame.equals(table.frame)
    assert (back.prepared.table.excluded, back.prepared.table.notes) == (
        table.excluded,
        table.notes,
    )
    assert to_csv(label_rows(back)) == to_csv(label_rows(result))


@pytest.mark.parametrize(
    "cells",
    [
        pd.Series(["é", None, "", "x" * 40_000], dtype="str"),
        pd.Series([None, None], dtype="str"),
        pd.Series([2**62 + 1, -1]),
        pd.Series([0.1, np.nan], dtype="float32"),
        pd.Series(pd.to_datetime(["2024-03-01 12:00", None])).dt.tz_localize("Asia/Tokyo"),
        pd.Series([1, 0.1, "1", True, None, 10**30, Decimal("1.10"), timedelta(hours=30)]),
        pd.Series([date(2024, 1, 2), datetime(2024, 1, 2, 3), time(4, 5)], dtype=object),
    ],
)
def test_a_column_of_any_type_comes_back(cells):
    back = restored(stored(cells))
    assert (back.dtype, list(map(repr, back))) == (cells.dtype, list(map(repr, cells)))


def test_it_holds_only_json_and_arrays_and_the_model_alone_holds_no_row(european, tmp_path):
    european.save(tmp_path / "whole.softmeans")
    european.named(["klein"]).save(tmp_path / "model.softmeans", rows=False)
    whole, model = (members((tmp_path / f"{n}.softmeans").read_bytes()) for n in ("whole", "model"))
    assert {name.rpartition(".")[2] for name in whole} == {"json", "npy"}
    assert "Öztürk".encode() in b"".join(whole.values())
    assert "Öztürk".encode() not in b"".join(model.values())
    assert max(len(np.load(io.BytesIO(model[name]))) for name in list(model)[1:]) == european.k
    back = softmeans.load(tmp_path / "model.softmeans")
    assert (back.names, back.headline) == (["klein", "Cluster 2"], european.headline)
    assert_array_equal(back.assign(european.prepared.table), european.labels)


def test_a_model_that_is_made_of_rows_is_not_saved_as_if_it_had_none(tmp_path):
    with pytest.raises(ValueError, match="made of the rows"):
        softmeans.analyse(load_example("iris"), 2, method="kernel").save(tmp_path / "a", rows=False)
    assert list(tmp_path.iterdir()) == []


def test_a_reopened_recommendation_still_gives_its_reasons():
    result = softmeans.analyse(load_example("faithful"))
    assert reasons_table(from_bytes(to_bytes(result), "a")).equals(reasons_table(result))


@pytest.fixture(scope="module")
def saved():
    return to_bytes(softmeans.analyse(load_example("penguins")))


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: b"",
        lambda data: data[: len(data) // 2],
        lambda data: zipped({"other.txt": ""}),
        lambda data: zipped(members(data) | {archive.INDEX: "[" * 100_000}),
        lambda data: zipped(members(data) | {"arrays/0.npy": npy(np.array([print]))}),
        lambda data: edited(data, lambda index: index.update(model_type="os.system")),
        lambda data: edited(data, lambda index: index["scorer"]["preparation"]["scales"].pop()),
        lambda data: edited(data, lambda index: index["rows"]["method"].update(name="x")),
    ],
)
def test_a_damaged_file_is_refused_by_name(saved, spoil):
    with pytest.raises(TableError, match=r"“a\.softmeans” is damaged"):
        from_bytes(spoil(saved), "a.softmeans")


def test_an_array_of_another_size_is_refused_whichever_it_is(saved):
    parts = members(saved)
    for name in list(parts)[1:]:
        if (array := np.load(io.BytesIO(parts[name]))).size:
            with pytest.raises(TableError, match="damaged"):
                from_bytes(zipped(parts | {name: npy(array[:-1])}), name)


def test_a_flipped_bit_is_refused_or_does_not_matter(saved):
    expected = to_csv(label_rows(from_bytes(saved, "a")))
    for place in np.random.default_rng(0).integers(len(saved), size=150):
        spoilt = bytearray(saved)
        spoilt[place] ^= 4
        try:
            back = from_bytes(bytes(spoilt), "a")
        except TableError:
            continue
        assert to_csv(label_rows(back)) == expected


def test_a_newer_file_is_refused_as_newer(saved):
    newer = edited(saved, lambda index: index.update(version=archive.VERSION + 1, scorer=None))
    with pytest.raises(TableError, match="“next” was saved by a newer Softmeans"):
        from_bytes(newer, "next")


@pytest.mark.parametrize("limit", ["MAX_BYTES", "MAX_UNPACKED_BYTES", "MAX_INDEX_BYTES"])
def test_an_oversized_file_is_refused_before_it_is_unpacked(saved, limit, monkeypatch):
    monkeypatch.setattr(archive, limit, 1000)
    monkeypatch.setattr(zipfile.ZipFile, "open", None)
    with pytest.raises(TableError, match=r"“big” .*The limit is"):
        from_bytes(saved, "big")
