import io
import os
import shutil
import subprocess
import tempfile
from datetime import datetime

import openpyxl
import pandas as pd
import pytest

from softmeans.results import fits_xlsx, label_rows, to_xlsx
from softmeans.results.exports.xlsx import XLSX_ROW_LIMIT
from softmeans.results.saving import from_bytes, to_bytes
from softmeans.tables import TableError, generate, read_table


def sheet_of(clustering, names=("", "")):
    return openpyxl.load_workbook(io.BytesIO(to_xlsx(label_rows(clustering, names)))).active


def test_numbers_are_numbers_and_postcodes_keep_their_zeros(european):
    rows = list(sheet_of(european).values)
    assert rows[1][:7] == ("Müller", "01067", 1200.5, 0.25, -3.5, 1, "Cluster 1")
    assert rows[6][2:6] == (1100, "n/a", -1.5, None)
    assert len(rows) == 10


@pytest.mark.parametrize("text", ["=1+1", "{=A1}", "<r><t>&</t></r>", "https://example.com"])
def test_text_stays_text(clustered, text):
    sheet = sheet_of(clustered(f"x,{text}\n1.5,{text}\n1.7,b\n9.5,c\n", 2), [text, ""])
    for cell in (sheet["B1"], sheet["B2"], sheet["D2"]):
        assert (cell.value, cell.data_type, cell.hyperlink) == (text, "s", None)


def test_dates_percentages_and_long_identifiers(clustered):
    lines = [f"2024-03-0{i},{i * i}.5%,1234567890123456{i}8" for i in range(1, 6)]
    day, percent, card = sheet_of(clustered("\n".join(["day,rate,card id", *lines]), 2))[2][:3]
    assert day.value == datetime(2024, 3, 1)
    assert (percent.value, percent.number_format) == (1.5, '0.0"%"')
    assert card.value == "123456789012345618"


def test_a_workbook_comes_back_cell_for_cell(clustered):
    book, file = openpyxl.Workbook(), io.BytesIO()
    rows = [
        ("zip", "x", "when"),
        *((f"0{i}", i * i - 3.5, datetime(2024, 1, i)) for i in range(1, 7)),
    ]
    for row in rows:
        book.active.append(row)
    book.save(file)
    sheet = sheet_of(clustered(read_table(file.getvalue(), "book.xlsx"), 2))
    assert [row[:3] for row in sheet.values] == rows


def test_nothing_is_written_to_disk(european, monkeypatch, tmp_path):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "absent"))
    assert to_xlsx(label_rows(european, ["", ""])).startswith(b"PK")


def test_a_table_too_long_is_sent_to_csv(clustered):
    labelled = label_rows(clustered(generate("blobs", XLSX_ROW_LIMIT + 1, columns=1), 1), [""])
    assert not fits_xlsx(*labelled.frame.shape)
    assert not fits_xlsx(10, 20_000)
    with pytest.raises(TableError, match="CSV"):
        to_xlsx(labelled)


AS_WRITTEN = {
    "phone": ["+447938839355", "+447938839356", "+447938839357"],
    "part": ["40E3", "41", "12"],
    "zip": ["01000", "75001", "02134"],
    "price": ["€1,200.50", "€3.00", "€41.25"],
    "fee": ["12 €", "7 €", "1,500 €"],
    "balance": ["$10.00", "($2.50)", "$0.75"],
    "share": ["12.5%", "3%", "40.00%"],
    "flagged": ["1.5 e", "2.5", "7.10"],
    "short": ["€1.2M", "€565K", "€950"],
    "time": ["2:33:38", "3:36:32", "0:18:37"],
}


@pytest.fixture
def shown_by_libreoffice(tmp_path):
    if not (office := shutil.which("soffice")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("LibreOffice is not on the PATH.")

    def convert(analysis):
        (tmp_path / "rows.xlsx").write_bytes(to_xlsx(label_rows(analysis)))
        as_shown = "csv:Text - txt - csv (StarCalc):44,34,76,1,,1033,false,true,true"
        profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
        command = [office, profile, "--headless", "--convert-to", as_shown, "rows.xlsx"]
        subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
        return pd.read_csv(tmp_path / "rows.csv", dtype=str)

    return convert


def test_a_spreadsheet_shows_every_cell_as_it_was_written(clustered, shown_by_libreoffice):
    result = clustered(pd.DataFrame(AS_WRITTEN).to_csv(index=False), 2)
    assert shown_by_libreoffice(result)[list(AS_WRITTEN)].to_dict("list") == AS_WRITTEN
    assert list(sheet_of(result).values)[2][3:7] == (3, 7, -2.5, 3)


def test_a_workbooks_own_formats_are_kept(clustered, shown_by_libreoffice):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in [("zip", "price", "share"), (1000, 1200.5, 0.125), (75001, 3, 0.4)]:
        book.active.append(row)
        for cell, form in zip(
            book.active[book.active.max_row], ["00000", '"€"#,##0.00', "0.00%"], strict=True
        ):
            cell.number_format = form
    book.save(file)
    result = from_bytes(to_bytes(clustered(read_table(file.getvalue(), "book.xlsx"), 2)), "a")
    assert shown_by_libreoffice(result).iloc[0, :3].tolist() == ["01000", "€1,200.50", "12.50%"]
