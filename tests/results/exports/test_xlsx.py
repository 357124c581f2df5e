import io
import tempfile
from datetime import datetime

import openpyxl
import pytest

from softmeans.results import fits_xlsx, label_rows, to_xlsx
from softmeans.results.exports.xlsx import XLSX_ROW_LIMIT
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
    assert (percent.value, percent.number_format) == (1.5, 'General"%"')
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
    with pytest.raises(TableError, match="CSV"):
        to_xlsx(labelled)
