"""A table inside a zip, gzip, bzip2 or xz file."""

import bz2
import gzip
import io
import lzma
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import PurePosixPath
from typing import IO, Any
from zipfile import BadZipFile, ZipFile

from softmeans.tables.reading.formats import ZIP, Format, format_of
from softmeans.tables.reading.limits import MAX_UNPACKED_BYTES, check_unpacked_size
from softmeans.tables.table import TableError
from softmeans.tables.wording import all_quoted, quoted

OPENERS: dict[bytes, Any] = {b"\x1f": gzip.open, b"B": bz2.open, b"\xfd": lzma.open}
WORKBOOK_PARTS = ("xl/", "content.xml")
DOCUMENT_PARTS = ("word/", "ppt/", "Index/")
NOT_DATA = (".pdf", ".md", ".doc", ".docx", ".png", ".jpg", ".html", ".names", ".r", ".py")


def members_of(data: bytes) -> tuple[str, ...]:
    """The files of a plain zip that may be tables, the largest first. None for other data."""
    if not data.startswith(ZIP):
        return ()
    with _refusing_damage():
        parts = ZipFile(io.BytesIO(data)).infolist()
    if any(part.filename.startswith(WORKBOOK_PARTS) for part in parts):
        return ()
    if any(part.filename.startswith(DOCUMENT_PARTS) for part in parts):
        raise TableError("The file is a document, not a workbook. Copy the table out of it.")
    parts.sort(key=lambda part: -part.file_size)
    paths = (PurePosixPath(part.filename) for part in parts if not part.is_dir())
    names = [
        str(p) for p in paths if not p.name.startswith(".") and p.suffix.lower() not in NOT_DATA
    ]
    if not names:
        raise TableError("The zip archive holds no table.")
    return tuple(names)


def unpacked(data: bytes, member: str | None, notes: list[str]) -> tuple[bytes, str | None]:
    """The file inside, and its name if there is a choice. Other data comes back as it is."""
    members = members_of(data)
    if not members and format_of(data) is not Format.COMPRESSED:
        return data, None
    member = member if member in members else next(iter(members), None)
    with _refusing_damage(), _opened(data, member) as file:
        inside = file.read(MAX_UNPACKED_BYTES + 1)
    check_unpacked_size(len(inside))
    if members_of(inside) or format_of(inside) is Format.COMPRESSED or inside[257:262] == b"ustar":
        raise TableError("The archive holds another archive. Unpack it, and use the table inside.")
    others = [name for name in members if name != member]
    unread = f", and not {all_quoted(others)}" if others else ""
    notes.append(f"Unpacked {quoted(member)}{unread}." if member else "Unpacked the file.")
    return inside, member if others else None


def _opened(data: bytes, member: str | None) -> IO[bytes]:
    packed = io.BytesIO(data)
    return ZipFile(packed).open(member) if member else OPENERS[data[:1]](packed)


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except (
        BadZipFile,
        zlib.error,
        lzma.LZMAError,
        EOFError,
        OSError,
        RuntimeError,
        ValueError,
    ) as error:
        locked = "encrypted" in str(error)
        fault = (
            "has a password. Unpack it first" if locked else "is damaged or cut off. Get it again"
        )
        raise TableError(f"The archive or workbook {fault}.") from error
