"""Records in and out of a zip: their fields as JSON, and each array as a member of its own."""

import io
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeVar, get_origin
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

import msgspec
import numpy as np

from softmeans.results.edited_model import Edited
from softmeans.results.methods import MODELS, Model
from softmeans.tables import TableError
from softmeans.tables.reading.limits import MEGABYTE
from softmeans.tables.wording import quoted

T = TypeVar("T")

VERSION = 1
SUFFIX = ".softmeans"
INDEX = "softmeans.json"
MAX_BYTES = 1000 * MEGABYTE
MAX_UNPACKED_BYTES = 2000 * MEGABYTE
MAX_INDEX_BYTES = 50 * MEGABYTE
NUMERIC = "biufMm"  # NumPy's kinds, none of which can hold an object

# What the libraries raise, and what parts that do not fit together do.
DAMAGE = (
    BadZipFile,
    zlib.error,
    EOFError,
    RuntimeError,
    MemoryError,
    ArithmeticError,
    LookupError,
    TypeError,
    ValueError,
)


def is_saved_file(data: bytes, name: str) -> bool:
    """The index is the first member, so its name follows the zip's first 30 bytes."""
    return name.lower().endswith(SUFFIX) or data.startswith(INDEX.encode(), 30)


def packed(record: object) -> bytes:
    arrays: dict[str, np.ndarray] = {}

    def encode(value: object) -> object:
        if isinstance(value, np.ndarray):
            arrays[name := f"arrays/{len(arrays)}.npy"] = value
            return name
        if isinstance(value, np.generic):
            return value.item()
        raise TypeError(f"A {type(value).__name__} cannot be saved.")

    index = {"version": VERSION, **msgspec.to_builtins(record, enc_hook=encode)}
    file = io.BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        with archive.open(INDEX, "w") as member:
            member.write(msgspec.json.format(msgspec.json.encode(index), indent=1))
        for name, array in arrays.items():
            with archive.open(name, "w") as member:
                np.save(member, array, allow_pickle=False)
    return file.getvalue()


def unpacked(data: bytes, name: str, kind: type[T]) -> T:
    """Call this inside `refusing_damage`."""
    check_size(len(data), name)
    archive = ZipFile(io.BytesIO(data))
    unread = {member.filename: member for member in archive.infolist()}
    sizes = [member.file_size for member in unread.values()]
    if sum(sizes) > MAX_UNPACKED_BYTES or unread[INDEX].file_size > MAX_INDEX_BYTES:
        raise _too_large(name, "unpacks to more than a saved analysis may")
    if {member.compress_type for member in unread.values()} - {ZIP_STORED, ZIP_DEFLATED}:
        raise BadZipFile("Other methods are not unpacked a piece at a time.")
    index = msgspec.json.decode(archive.read(INDEX))
    if index["version"] > VERSION:
        raise SavedFileError(
            f"{quoted(name)} was saved by a newer Softmeans, in format {index['version']:g}. "
            f"This one reads up to format {VERSION}, so update it."
        )

    def decode(wanted: Any, value: Any) -> object:
        if wanted is Model:
            model = Edited if "base" in value else MODELS[index["model_type"]]
            return msgspec.convert(value, model, dec_hook=decode)
        with archive.open(unread.pop(value)) as member:  # once each, so the limit holds
            array = np.lib.format.read_array(member, allow_pickle=False)
        if array.dtype.kind not in NUMERIC:
            raise ValueError(value)
        (dtype,) = wanted.__args__[1].__args__ if get_origin(wanted) else (None,)
        return np.ascontiguousarray(array, dtype)

    return msgspec.convert(index, kind, dec_hook=decode)


class SavedFileError(TableError):
    """A saved analysis that cannot be opened."""


@contextmanager
def refusing_damage(name: str) -> Iterator[None]:
    try:
        yield
    except SavedFileError:
        raise
    except DAMAGE as error:
        raise SavedFileError(
            f"{quoted(name)} is damaged, or is not an analysis saved by Softmeans. "
            "Use another copy, or save it again."
        ) from error


def check_size(size: int, name: str) -> None:
    if size > MAX_BYTES:
        raise _too_large(name, "is too large")


def _too_large(name: str, fault: str) -> SavedFileError:
    return SavedFileError(
        f"{quoted(name)} {fault}. The limit is {MAX_BYTES // MEGABYTE:,} MB, or "
        f"{MAX_UNPACKED_BYTES // MEGABYTE:,} MB unpacked. Save the model alone."
    )
