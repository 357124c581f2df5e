"""The .softmeans file: a zip of JSON and arrays. `docs/saving.md` describes it."""

from softmeans.results.saving.archive import MAX_BYTES, SUFFIX, is_saved_file
from softmeans.results.saving.records import (
    Saved,
    can_stand_alone,
    from_bytes,
    load,
    save,
    to_bytes,
)

__all__ = [
    "MAX_BYTES",
    "SUFFIX",
    "Saved",
    "can_stand_alone",
    "from_bytes",
    "is_saved_file",
    "load",
    "save",
    "to_bytes",
]
