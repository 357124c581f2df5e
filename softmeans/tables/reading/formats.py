"""What kind of file this is. Its first bytes decide, because file endings often lie."""

from enum import Enum, auto

from softmeans.tables.table import TableError

ADVICE = "Save the table as CSV, Excel or Parquet."

ZIP = b"PK\x03\x04"
OLD_OFFICE = b"\xd0\xcf\x11\xe0"
PARQUET = b"PAR1\x15"
ARCHIVES = (b"\x1f\x8b", b"\xfd7zXZ", b"7z\xbc\xaf", b"Rar!\x1a", b"\x28\xb5\x2f\xfd")
NOT_TABLES = {
    "a PDF document": (b"%PDF-",),
    "a picture": (b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a"),
    "a web page or XML": (b"<!DOCTYPE", b"<!doctype", b"<html", b"<HTML", b"<table", b"<?xml"),
    "JSON": (b'{"', b"[{", b"[[", b"{\n", b"[\n", b"{\r", b"[\r"),
}


class Format(Enum):
    TEXT = auto()
    WORKBOOK = auto()
    PARQUET = auto()


def format_of(data: bytes) -> Format:
    if data.startswith((ZIP, OLD_OFFICE)):
        return Format.WORKBOOK
    if data.startswith(PARQUET):
        return Format.PARQUET
    if data.startswith(ARCHIVES):
        raise TableError("The file is a compressed archive. Unpack it and use the table inside.")
    for kind, signatures in NOT_TABLES.items():
        if data.startswith(signatures):
            raise TableError(f"The file is {kind}, which cannot be read as a table. {ADVICE}")
    return Format.TEXT
