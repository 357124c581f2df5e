"""A visitor's file, as it arrived."""

import zlib
from dataclasses import dataclass, field
from typing import NamedTuple

import pyarrow as pa

from softmeans.tables import Dialect


class Packed(NamedTuple):
    compressed: bytes
    size: int


@dataclass(eq=False)
class Upload:
    """A file, kept so that it can be read again differently."""

    name: str
    stored: bytes | Packed
    dialect: Dialect = field(default_factory=Dialect)  # the user's overrides
    id: str = ""  # the same for the same bytes

    def __post_init__(self) -> None:
        self.id = self.id or f"{zlib.crc32(self.data):x}-{self.size}"

    @property
    def size(self) -> int:
        return len(self.stored) if isinstance(self.stored, bytes) else self.stored.size

    @property
    def data(self) -> bytes:
        stored = self.stored
        return stored if isinstance(stored, bytes) else pa.decompress(*stored, "zstd", asbytes=True)

    def pack(self) -> Packed:
        """Halves the memory. In place, since old widgets' callbacks may still refer to this."""
        if isinstance(stored := self.stored, bytes):
            stored = self.stored = Packed(pa.compress(stored, "zstd", asbytes=True), len(stored))
        return stored
