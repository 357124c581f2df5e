"""Remembers a visitor's recent results: few, not for long, and never for another visitor.

Streamlit's caches would hash only a sample of a large array, and cannot show progress.
"""

import time
from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

from softmeans.ui.state.visit import visit

P = ParamSpec("P")
R = TypeVar("R")

LIFETIME = 30 * 60  # seconds since a result was last used


def remembered(count: int) -> Callable[[Callable[P, R]], Callable[P, R]]:
    """Keeps a function's last few results. Tables, views and fits are known by identity."""

    def decorate(function: Callable[P, R]) -> Callable[P, R]:
        @wraps(function)
        def recall(*args: P.args, **kwargs: P.kwargs) -> R:
            _expire()
            results = visit().memory.setdefault(f"{function.__module__}.{function.__name__}", {})
            key = (args, tuple(kwargs.items()))
            known = results.pop(key, None)
            result = known[0] if known else function(*args, **kwargs)
            results[key] = (result, time.monotonic())
            for oldest in list(results)[:-count]:
                results.pop(oldest, None)
            return result

        return recall

    return decorate


def forget_all_but(module: str) -> None:
    memory = visit().memory
    for name in list(memory):
        if not name.startswith(module):
            memory.pop(name, None)


def _expire() -> None:
    # Copies and lenient pops, since an abandoned run may still be at work on another thread.
    cutoff = time.monotonic() - LIFETIME
    for results in list(visit().memory.values()):
        for key, (_, used) in list(results.items()):
            if used < cutoff:
                results.pop(key, None)
