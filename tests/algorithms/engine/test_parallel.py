import threading
import weakref
from concurrent.futures import ThreadPoolExecutor
from time import sleep

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from algorithms import (
    anneal,
    fit_kmeans,
    fit_mixture,
    gap_statistic,
    silhouette,
    sweep_kmeans,
)
from algorithms.engine import parallel
from algorithms.engine.parallel import heartbeat, parallel_map, reporting, split
from tests.algorithms.cases import (
    blobs,
)

X = blobs(40_000, 6, 5)
JOBS = {
    "kmeans": lambda **options: fit_kmeans(X, 16, **options).centers,
    "mixture": lambda **options: fit_mixture(X, 4, max_iter=20, **options).responsibilities,
    "sweep": lambda **options: sweep_kmeans(X[:5000], 8, **options).inertia,
    "gap": lambda **options: gap_statistic(X[:2000], 5, **options).gap,
    "silhouette": lambda **options: silhouette(X[:3000], np.arange(3000) % 3, **options),
    "anneal": lambda **options: anneal(X, 3, [9, 3, 1], **options),
}
each_job = pytest.mark.parametrize("job", JOBS.values(), ids=JOBS)


class Outdated(BaseException):
    pass


@pytest.fixture
def four_threads(monkeypatch):
    with ThreadPoolExecutor(3) as pool:
        monkeypatch.setattr(parallel, "_pool", pool)
        monkeypatch.setattr(parallel, "CORES", 4)
        monkeypatch.setattr(parallel, "REPORT_SECONDS", 0.0)
        yield pool


@each_job
def test_the_number_of_threads_changes_no_bit(job, four_threads, monkeypatch):
    on_four = job()
    monkeypatch.setattr(parallel, "CORES", 1)
    assert_array_equal(job(), on_four)


@each_job
def test_progress_rises_to_one_on_the_calling_thread(job, four_threads):
    heard = []
    job(progress=lambda fraction: heard.append((fraction, threading.current_thread())))
    fractions, threads = zip(*heard, strict=True)
    assert set(threads) == {threading.current_thread()}
    assert list(fractions) == sorted(fractions)
    assert (fractions[0], fractions[-1]) == (0, 1)


@each_job
def test_progress_is_heard_along_the_way(job, four_threads, monkeypatch):
    monkeypatch.setattr(parallel, "CORES", 1)  # Or the pool might do it all between two reports.
    heard = []
    job(progress=heard.append)
    assert any(0 < fraction < 1 for fraction in heard)


@each_job
def test_raising_from_progress_abandons_the_job(job, four_threads):
    def give_up(fraction):
        if fraction > 0:
            raise Outdated

    with pytest.raises(Outdated):
        job(progress=give_up)


def test_abandoning_stops_the_tasks_that_are_running_and_starts_no_more(four_threads):
    started, finished = [], []

    def long_task(item):
        started.append(item)
        for _ in range(5000):
            sleep(0.001)
            heartbeat()
        finished.append(item)

    def give_up(fraction):
        if len(started) == 4:
            raise Outdated

    with pytest.raises(Outdated), reporting(give_up):
        parallel_map(long_task, range(100))
    four_threads.shutdown()
    assert (len(started), finished) == (4, [])


def test_a_busy_pool_holds_nobody_up(four_threads):
    release = threading.Event()
    hogs = [four_threads.submit(release.wait, 30) for _ in range(3)]
    assert parallel_map(str, range(3)) == ["0", "1", "2"]
    assert not any(hog.done() for hog in hogs)
    release.set()


def test_a_busy_pool_does_not_keep_finished_work_alive(four_threads):
    release = threading.Event()
    for _ in range(3):
        four_threads.submit(release.wait, 30)
    result = weakref.ref(parallel_map(np.zeros, range(3))[0])
    alive = result() is not None
    release.set()
    assert not alive


def test_tasks_may_nest(four_threads):
    assert parallel_map(lambda n: sum(parallel_map(abs, range(n))), range(6)) == [0, 0, 1, 3, 6, 10]


def test_an_error_in_any_task_reaches_the_caller(four_threads):
    with pytest.raises(ZeroDivisionError):
        parallel_map(lambda n: sleep(0.002) or 1 / (n - 2), range(8))


def test_visitors_on_their_own_threads_get_their_own_answers():
    tables = [blobs(3000, 3, 4, seed) for seed in range(8)]
    with ThreadPoolExecutor(8) as visitors:
        together = list(visitors.map(lambda table: fit_mixture(table, 4).bic, tables))
    assert together == [fit_mixture(table, 4).bic for table in tables]


@pytest.mark.parametrize(("n", "work"), [(1, 1e12), (7, 1e12), (1000, 10), (1001, 1e9)])
def test_a_split_covers_the_range_once_with_no_empty_part(n, work):
    parts = [range(*part) for part in split(n, work)]
    assert all(parts)
    assert [index for part in parts for index in part] == list(range(n))
