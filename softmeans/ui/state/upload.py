"""A visitor's file, as it arrived."""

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

    @property
    def data(self) -> bytes:
        stored = self.stored
        return stored if isinstance(stored, bytes) else pa.decompress(*stored, "zstd", asbytes=True)

    def pack(self) -> None:
        """Halves the memory. In place, since old widgets' callbacks may still refer to this."""
        if isinstance(stored := self.stored, bytes):
            self.stored = Packed(pa.compress(stored, "zstd", asbytes=True), len(stored))
