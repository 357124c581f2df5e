"""Shares the processor among visitors: quick changes first, then long jobs in order of arrival.

Python runs one thread at a time, so without this a few long jobs would slow everybody down.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field

TIERS = (0.2, 1.5)  # seconds of work after which a run counts as long, and as very long
NAP = 0.02
WAIT_A_RUN = 0.5  # at most, for each run ahead, so that even the least urgent job keeps moving


@dataclass(eq=False)
class _Run:
    began: float = field(default_factory=time.monotonic)
    clock: float = field(default_factory=time.thread_time)
    tier: int = 0


_runs: set[_Run] = set()
_mine: ContextVar[_Run] = ContextVar("run")


@contextmanager
def taking_turns() -> Iterator[None]:
    run = _Run()
    token = _mine.set(run)
    _runs.add(run)
    try:
        yield
    finally:
        _runs.discard(run)
        _mine.reset(token)


def step_aside() -> None:
    """Makes the rest of this run the least urgent kind of work."""
    _mine.get().tier = len(TIERS)


def give_way() -> None:
    """Waits a while if a more urgent run is under way."""
    me = _mine.get()
    worked = time.thread_time() - me.clock
    me.tier = max(me.tier, sum(worked > limit for limit in TIERS))
    since = time.monotonic()
    while me.tier and time.monotonic() - since < WAIT_A_RUN * _count_ahead_of(me):
        time.sleep(NAP)


def _count_ahead_of(me: _Run) -> int:
    return sum((run.tier, run.began) < (me.tier, me.began) for run in tuple(_runs))
