"""Timing, memory and Markdown for the function benchmarks."""

import threading
import time
import tracemalloc
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import psutil


def best_time(job: Callable[[], Any], budget: float = 0.5) -> tuple[float, Any]:
    """The quickest run within about `budget` seconds, and its answer."""
    time.sleep(0.15)  # The last contestant's worker threads spin for a while before they sleep.
    times: list[float] = []
    while sum(times) < budget:
        start = time.perf_counter()
        answer = job()
        times.append(time.perf_counter() - start)
    return min(times), answer


def peak_megabytes(job: Callable[[], Any]) -> float:
    """The most that the job holds at once in Python and NumPy, beyond its input."""
    tracemalloc.start()
    try:
        job()
        return tracemalloc.get_traced_memory()[1] / 1e6
    finally:
        tracemalloc.stop()


@contextmanager
def peak_resident(pid: int | None = None) -> Iterator[list[int]]:
    """Yields a list whose one entry follows the most bytes that a process has held."""
    peak, done, process = [0], threading.Event(), psutil.Process(pid)

    def watch() -> None:
        while not done.wait(0.02):
            peak[0] = max(peak[0], process.memory_info().rss)

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        yield peak
    finally:
        done.set()
        watcher.join()


def milliseconds(seconds: float) -> str:
    return f"{seconds * 1e3:,.{2 if seconds < 0.01 else 1 if seconds < 0.1 else 0}f} ms"


def print_table(title: str, header: list[str], rows: Iterable[list[str]]) -> None:
    """Print each row as soon as it is measured."""
    print(f"\n### {title}\n\n| {' | '.join(header)} |\n|{' --- |' * len(header)}")
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)
