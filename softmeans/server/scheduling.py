"""Shares the processor among visitors: quick changes first, then long jobs in order of arrival.

Python runs one thread at a time, so without this a few long jobs would slow everybody down.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field

TIERS = (0.2, 1.5)  # seconds of work after which a job counts as long, and as very long
POLL = 0.02
WAIT_A_JOB = 0.5  # at most, for each job ahead, so that even the least urgent job keeps moving


@dataclass(eq=False)
class _Job:
    began: float = field(default_factory=time.monotonic)
    clock: float = field(default_factory=time.thread_time)
    tier: int = 0


_jobs: set[_Job] = set()
_mine: ContextVar[_Job] = ContextVar("job")


@contextmanager
def scheduled() -> Iterator[None]:
    job = _Job()
    token = _mine.set(job)
    _jobs.add(job)
    try:
        yield
    finally:
        _jobs.discard(job)
        _mine.reset(token)


def lower_priority() -> None:
    """Makes the rest of this job the least urgent kind of work."""
    _mine.get().tier = len(TIERS)


def yield_to_urgent() -> None:
    """Waits a while if a more urgent job is under way."""
    me = _mine.get()
    worked = time.thread_time() - me.clock
    me.tier = max(me.tier, sum(worked > limit for limit in TIERS))
    since = time.monotonic()
    while me.tier and time.monotonic() - since < WAIT_A_JOB * _count_ahead_of(me):
        time.sleep(POLL)


def _count_ahead_of(me: _Job) -> int:
    return sum((job.tier, job.began) < (me.tier, me.began) for job in tuple(_jobs))
