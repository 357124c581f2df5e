"""One thread pool for the whole process, and the way that long work reports and is abandoned.

A caller always works on its own tasks and the pool merely lends a hand. So no job waits behind
another, and a task may itself call `parallel_map`.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from contextvars import ContextVar
from threading import RLock
from time import monotonic
from typing import TypeVar

from joblib import cpu_count

Progress = Callable[[float], None]
"""Hears the fraction done, on the calling thread. It may raise, to abandon the work."""

Item = TypeVar("Item")
Result = TypeVar("Result")

CORES: int = cpu_count()  # within the affinity mask and a container's quota
TASK_WORK = 2_000_000
"""Arithmetic operations that repay the waking of a thread: a few hundred microseconds."""
REPORT_SECONDS = 0.05

_pool = ThreadPoolExecutor(max(CORES - 1, 1), thread_name_prefix="algorithms")
_heartbeat: ContextVar[Callable[[], None]] = ContextVar("heartbeat", default=lambda: None)
_listening: ContextVar["RLock | None"] = ContextVar("listening", default=None)
"""Held while `progress` runs. A listener that pauses the caller thus pauses its assistants too."""


def heartbeat() -> None:
    """Give whoever waits for this work a chance to hear of it, or to abandon it."""
    _heartbeat.get()()


@contextmanager
def reporting(progress: Progress | None) -> Iterator[Progress]:
    """Yield a function that notes the fraction done; heartbeats pass it on to `progress`."""
    if progress is None:
        beat = _heartbeat.get()
        yield lambda fraction: beat()
        return
    done, due, listening = 0.0, 0.0, _listening.get() or RLock()

    def report(fraction: float = 0.0) -> None:
        nonlocal done, due
        done = max(done, fraction)
        if monotonic() >= due:
            with listening:
                progress(done)
            due = monotonic() + REPORT_SECONDS

    with _setting(_heartbeat, report), _setting(_listening, listening):
        report()
        yield report
    progress(1.0)


def stage(progress: Progress, start: float, stop: float) -> Progress:
    """The progress of a part that takes the whole from `start` to `stop`."""
    return lambda fraction: progress(start + fraction * (stop - start))


def bursts(n: int, work_each: int) -> Iterator[slice]:
    """Cut range(n) into stretches that a kernel gets through between two heartbeats."""
    size = 1 + 100 * TASK_WORK // work_each

    def burst(start: int) -> slice:
        heartbeat()
        return slice(start, min(start + size, n))

    return map(burst, range(0, n, size))


def split(n: int, work: float, least: int = 1) -> list[tuple[int, int]]:
    """Cut range(n) into short tasks of at least `least` items each.

    The cuts ignore the number of cores, so that sums round alike on any number of threads.
    """
    if work < TASK_WORK:
        return [(0, n)]
    # Tasks grow with the job, since each must wait for the GIL, but stay well under a heartbeat.
    size = work / TASK_WORK
    pairs = min(max(math.sqrt(size), size / 200), n / least / 2)
    parts = max(1, 2 * int(pairs))
    return [(n * part // parts, n * (part + 1) // parts) for part in range(parts)]


def parallel_map(
    task: Callable[[Item], Result],
    items: Sequence[Item],
    progress: Progress | None = None,
    work: float = float("inf"),
) -> list[Result]:
    """[task(item) for item in items], on all cores if the total `work` repays it."""
    if len(items) == 1:
        heartbeat()
        return [task(items[0])]
    results: dict[int, Result] = {}
    waiting = enumerate(items)
    n_assistants = min(CORES, len(items)) - 1 if work > TASK_WORK else 0

    def work_through(report: Progress | None) -> None:
        for index, item in waiting:
            results[index] = task(item)
            heartbeat()
            if report:
                report(len(results) / len(items))

    if n_assistants > 0:
        with _assisted(lambda: work_through(None), n_assistants):
            work_through(progress)
    else:
        work_through(progress)
    return [results[index] for index in range(len(items))]


class _Abandoned(BaseException):
    """Unwinds a pool thread whose caller has left."""


@contextmanager
def _assisted(job: Callable[[], None], n_assistants: int) -> Iterator[None]:
    """Run `job` on idle pool threads while the body runs, and wait for those that started."""
    # The caller empties this on leaving. A cancelled request can lie in a busy pool's queue for
    # a long time, and must not keep the job's arrays alive there.
    wanted, listening = [job], _listening.get() or RLock()

    def stop_if_abandoned() -> None:
        with listening:
            if not wanted:
                raise _Abandoned

    def assist() -> None:
        with _setting(_heartbeat, stop_if_abandoned):
            for work in wanted:
                work()

    assistants = [_pool.submit(assist) for _ in range(n_assistants)]
    try:
        yield
        for assistant in assistants:
            if not assistant.cancel():
                while wait([assistant], REPORT_SECONDS).not_done:
                    heartbeat()
                assistant.result()
    finally:
        wanted.clear()
        for assistant in assistants:
            assistant.cancel()


@contextmanager
def _setting(variable: ContextVar[Item], value: Item) -> Iterator[None]:
    token = variable.set(value)
    try:
        yield
    finally:
        variable.reset(token)
