from threading import Event, Thread

from softmeans.ui import turns


def test_a_long_job_waits_for_a_quick_one_but_not_the_other_way_round(monkeypatch):
    monkeypatch.setattr(turns, "WAIT_A_RUN", 1e9)
    waiting, through = Event(), Event()

    def long_job():
        with turns.taking_turns():
            turns.step_aside()
            waiting.set()
            turns.give_way()
            through.set()

    with turns.taking_turns():
        Thread(target=long_job, daemon=True).start()
        assert waiting.wait(30)
        turns.give_way()
        assert not through.wait(0.1)
    assert through.wait(30)
