"""Keeps the linear algebra libraries to one thread while our own threads are at work.

Theirs spin between calls, so on a busy machine they take the cores from those that have work.
"""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from importlib import import_module
from threading import Lock

from threadpoolctl import ThreadpoolController

_lock, _limits, _users = Lock(), ExitStack(), 0


@cache
def _libraries() -> ThreadpoolController:
    import_module(
        "scipy.linalg"
    )  # SciPy brings a BLAS of its own, which must be loaded to be seen.
    return ThreadpoolController()


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """The setting belongs to the process, so it is restored when the last user leaves."""
    global _users
    with _lock:
        if not _users:
            _limits.enter_context(_libraries().limit(limits=1, user_api="blas"))
        _users += 1
    try:
        yield
    finally:
        with _lock:
            _users -= 1
            if not _users:
                _limits.close()
