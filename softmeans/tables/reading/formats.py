"""What kind of file this is. Its first bytes decide, because file endings often lie."""

import re
from enum import Enum

from softmeans.tables.table import TableError

ADVICE = "Save the table as CSV, Excel or Parquet."
ZIP = b"PK\x03\x04"


class Format(Enum):
    """Each with the pattern that its files begin with."""

    WORKBOOK = rb"PK\x03\x04|\xd0\xcf\x11\xe0"  # or a plain zip
    PARQUET = rb"PAR1\x15"
    COMPRESSED = rb"\x1f\x8b|BZh\d1AY|\xfd7zXZ"
    SPSS = rb"\$FL[23]@"
    STATA = rb"<stata_dta>|[\x68-\x73][\x01\x02]\x01"
    JSON = rb'(?:\xef\xbb\xbf)?(?:\s|```\w*|//[^\n]*)*+(?:\{\s*"|\[\s*[\[{])'
    ARFF = rb"(?i)(?:\xef\xbb\xbf)?(?:\s|%[^\n]*\n)*+@relation"
    TEXT = b""


NOT_TABLES = {
    "a PDF document": rb"%PDF-",
    "a picture": rb"\x89PNG|\xff\xd8\xff|GIF8[79]a",
    "a web page or XML": rb"(?i)\s*<(?:!doctype|html|table|\?xml)",
    "an archive in 7z, RAR or Zstandard": rb"7z\xbc\xaf|Rar!\x1a|\x28\xb5\x2f\xfd",
    "a database": rb"SQLite format|....Standard (?:Jet|ACE)",
    "saved by SAS": rb"\x00{12}\xc2\xea\x81\x60|HEADER RECORD\*{7}",
    "saved by R": rb"RD[XA]\d\n|X\n\x00\x00",
    "saved by Python, in HDF5, Feather or NumPy's form": rb"\x89HDF|ARROW1|\x93NUMPY",
}


def format_of(data: bytes) -> Format:
    for kind, signature in NOT_TABLES.items():
        if re.match(signature, data):
            raise TableError(f"The file is {kind}, which cannot be read as a table. {ADVICE}")
    return next(form for form in Format if re.match(form.value, data))
