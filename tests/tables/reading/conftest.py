import io

import pytest
import xlsxwriter

from softmeans.tables.reading import read_table
from softmeans.tables.table import Dialect


@pytest.fixture
def read():
    """Read text as if it had been saved as UTF-8, with any overrides."""
    return lambda text, **dialect: read_table(text.encode(), "table.csv", Dialect(**dialect))


@pytest.fixture
def workbook():
    """Build a workbook from lists of rows, or from functions that fill a sheet."""

    def build(**sheets):
        file = io.BytesIO()
        options = {"in_memory": True, "default_date_format": "yyyy-mm-dd"}
        with xlsxwriter.Workbook(file, options) as book:
            for name, content in sheets.items():
                sheet = book.add_worksheet(name)
                if callable(content):
                    content(sheet)
                else:
                    for at, row in enumerate(content):
                        sheet.write_row(at, 0, row)
        return file.getvalue()

    return build
