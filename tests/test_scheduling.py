from threading import Event, Thread

from softmeans.server import scheduling


def test_a_long_job_waits_for_a_quick_one_but_not_the_other_way_round(monkeypatch):
    monkeypatch.setattr(scheduling, "WAIT_A_JOB", 1e9)
    waiting, through = Event(), Event()

    def long_job():
        with scheduling.scheduled():
            scheduling.lower_priority()
            waiting.set()
            scheduling.yield_to_urgent()
            through.set()

    with scheduling.scheduled():
        Thread(target=long_job, daemon=True).start()
        assert waiting.wait(30)
        scheduling.yield_to_urgent()
        assert not through.wait(0.1)
    assert through.wait(30)
