"""What the workbook library does not tell, read from the XML: extent, hidden rows and formats."""

import io
import re
from functools import lru_cache
from html import unescape
from zipfile import ZipFile

from softmeans.tables.reading.formats import ZIP
from softmeans.tables.table import TableError

SMALL_AREA = 2_000_000  # cells, which load in a moment even if empty

FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^>]*?\br="([A-Z]+)(\d+)"[^>]*(?<!/)>')
FAR_COLUMN = re.compile(rb' r="([A-Z]{2,3})\d+"[^>]*(?<!/)>')
HIDDEN_ROW = re.compile(rb'<row r="(\d+)"[^>]* hidden="(?:1|true)"')
STYLED_CELL = re.compile(rb'<c r="([A-Z]+)\d+" s="(\d+)"(?: t="n")?>')
ODS_TAG = re.compile(rb"<table:(table|table-row|table-cell|covered-table-cell)(?=[ />])([^>]*)>")


class SheetXml:
    """Empty for an old .xls file, which has no XML and is too small to matter."""

    def __init__(self, data: bytes) -> None:
        self.archive = ZipFile(io.BytesIO(data)) if data.startswith(ZIP) else None
        self._hidden: dict[str, list[int]] = {}
        self.of_sheet = lru_cache(1)(self._of_sheet)

    def _part(self, name: str) -> bytes:
        archive = self.archive
        return archive.read(name) if archive and name in archive.NameToInfo else b""

    def _of_sheet(self, name: str) -> bytes:
        sheets = _elements(self._part("xl/workbook.xml"), "sheet")
        links = _elements(self._part("xl/_rels/workbook.xml.rels"), "Relationship")
        ids = [sheet.get("id") for sheet in sheets if sheet.get("name") == name]
        paths = [link["Target"] for link in links if link.get("Id") in ids]
        return self._part("xl/" + paths[0].removeprefix("/xl/")) if paths else b""

    def check_extent(self, name: str) -> None:
        """A sheet loads as a full rectangle, so one far stray cell could exhaust the memory."""
        xml = self.of_sheet(name)
        last = max(xml.rfind(end) for end in (b"</c>", b":c>"))
        cells = FILLED_CELL.findall(xml, max(0, last - 40_000), last)
        width = max(map(_column_number, {b"Z", *FAR_COLUMN.findall(xml)}))
        if cells:
            _check_area(name, int(cells[-1][1]), width, len(xml))

    def check_open_document(self) -> None:
        """It is loaded whole, so this comes before opening it. It also notes the hidden rows."""
        xml = self._part("content.xml")
        name, row, rows, column, height, width = "", 0, 0, 0, 0, 0
        for tag, attributes in ODS_TAG.findall(xml):
            times = int(found[1]) if (found := re.search(rb'-repeated="(\d+)"', attributes)) else 1
            if tag == b"table":
                name, row, rows, height, width = _attributes(attributes).get("name", ""), 0, 0, 0, 0
            elif tag == b"table-row":
                row, rows, column = row + rows, times, 0
                if (
                    re.search(rb'visibility="(?:collapse|filter)"', attributes)
                    and rows < SMALL_AREA
                ):
                    self._hidden.setdefault(name, []).extend(
                        range(row + 1, row + min(rows, 10_000) + 1)
                    )
            else:
                column += times
                if b"value-type" in attributes or not attributes.endswith(b"/"):
                    height, width = row + rows, max(width, column)
                    _check_area(name, height, width, len(xml))

    def hidden_rows(self, name: str) -> list[int]:
        return self._hidden.get(name) or [
            int(row) for row in HIDDEN_ROW.findall(self.of_sheet(name))
        ]

    def number_formats(self, name: str) -> dict[int, str | int]:
        """By column, from 0: the commonest among the first numbers."""
        styles = self._part("xl/styles.xml")
        custom = {found["numFmtId"]: found["formatCode"] for found in _elements(styles, "numFmt")}
        ids = [xf.get("numFmtId", "0") for xf in _elements(styles.partition(b"<cellXfs")[2], "xf")]
        used: dict[int, list[str]] = {}
        for letters, style in STYLED_CELL.findall(self.of_sheet(name), 0, 500_000):
            used.setdefault(_column_number(letters) - 1, []).extend(ids[int(style) :][:1])
        commonest = {at: max(set(found), key=found.count) for at, found in used.items() if found}
        return {at: custom.get(id_, int(id_)) for at, id_ in commonest.items() if id_ != "0"}


def _check_area(name: str, height: int, width: int, size: int) -> None:
    """A filled cell takes some 25 bytes, so a sheet with more cells than bytes is nearly empty."""
    if height * width > max(SMALL_AREA, size):
        raise TableError(
            f"The sheet “{name}” reaches down to row {height:,}, but is nearly all empty. "
            "Delete the stray cells far from the table: Ctrl+End goes to the last.",
            setting="sheet",
        )


def _elements(xml: bytes, tag: str) -> list[dict[str, str]]:
    return [
        _attributes(found) for found in re.findall(rb"<(?:\w+:)?%b\b([^>]*)>" % tag.encode(), xml)
    ]


def _attributes(text: bytes) -> dict[str, str]:
    pairs = re.findall(r'([\w-]+)="([^"]*)"', text.decode(errors="replace"))
    return {name: unescape(value) for name, value in pairs}


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))
