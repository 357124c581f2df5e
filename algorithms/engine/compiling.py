"""The decorators that hand a function to Numba."""

from collections.abc import Callable
from functools import partial, wraps
from hashlib import sha256
from pathlib import Path
from typing import Any

from numba import extending, njit, types

_KERNEL_FILES = sorted(Path(__file__).with_name("kernels").glob("*.py"))
_KERNELS_DIGEST = sha256(b"".join(path.read_bytes() for path in _KERNEL_FILES)).hexdigest()

compiler: Any = partial(njit, error_model="numpy", no_cfunc_wrapper=True)
helper = compiler(forceinline=True, no_cpython_wrapper=True, _nrt=False)
"""Compiles a function that only kernels call, and that allocates nothing.

It then counts no references to its arrays, which can cost more than its arithmetic.
"""


def kernel(function: Callable[..., Any]) -> Any:
    """Compile a function that Python calls, and cache it on disk if any folder is writable."""
    try:
        compiled = compiler(nogil=True, cache=True)(function)
    except RuntimeError:
        return compiler(nogil=True)(function)
    # Numba watches only a kernel's own file, and would keep stale copies of what it calls.
    index = compiled._cache._cache_file
    index._source_stamp = index._source_stamp, _KERNELS_DIGEST
    return compiled


def compiled_methods(record: type) -> Any:
    """Let kernels call the public methods of a NamedTuple."""

    def register(name: str, method: Callable[..., Any]) -> None:
        @extending.overload_method(types.BaseNamedTuple, name, inline="always")
        @wraps(method)
        def implementation(self: Any, *_: Any) -> Any:
            return method if self.instance_class is record else None

    for name, method in vars(record).items():
        if callable(method) and not name.startswith("_"):
            register(name, method)
    return record
