"""A film as one run of bytes: a header's length, the JSON header, then the arrays it points to."""

import json
from dataclasses import is_dataclass

import numpy as np

from softmeans.charts.film import Film

ALIGNMENT = 8  # a Float64Array must start at a multiple of its item size


def pack(film: Film) -> bytes:
    arrays = bytearray()

    def encode(value: object) -> object:
        if is_dataclass(value):
            return {name: getattr(value, name) for name in value.__dataclass_fields__}
        if isinstance(value, np.generic):
            return value.item()
        if not isinstance(value, np.ndarray):
            raise TypeError(f"A film cannot hold a {type(value).__name__}.")
        small = value.dtype.itemsize == 1
        entry = {"$offset": len(arrays), "shape": value.shape, "small": small}
        arrays.extend(value.astype("u1" if small else "<f8", copy=False).tobytes())
        arrays.extend(bytes(-len(arrays) % ALIGNMENT))
        return entry

    header = json.dumps(film, default=encode, allow_nan=False).encode()
    header += b" " * (-len(header) % ALIGNMENT)
    return len(header).to_bytes(ALIGNMENT, "little") + header + arrays
