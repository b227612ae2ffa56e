import sys
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import time_machine

from scorekeeper.web.security import tally
from scorekeeper.web.security.tally import Rate, Tally


def test_threads_together_get_exactly_the_limit():
    counts, rate = Tally(), Rate(5, 600)

    def allowed(_thread):
        return sum(not counts.wait(key, rate, spend=True) for key in range(2000))

    usual = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(8) as pool:
            assert sum(pool.map(allowed, range(8))) == 2000 * rate.amount
    finally:
        sys.setswitchinterval(usual)


def test_a_window_ends_on_time_and_is_forgotten(monkeypatch):
    passed = 0
    monkeypatch.setattr(tally, "time", SimpleNamespace(monotonic=lambda: passed))
    counts, rate = Tally(), Rate(1, 30)
    assert [counts.wait("a", rate, spend) for spend in (False, True, True)] == [0, 0, 30]
    passed = 29.5
    assert counts.wait("a", rate, spend=False) == 1
    passed = 30
    assert [counts.wait("a", rate, spend=True) for _ in range(2)] == [0, 30]
    passed = 100
    counts.wait("b", rate, spend=True)
    assert list(counts._windows) == ["b"]


def test_a_clock_that_goes_back_does_not_stretch_a_wait():
    counts, rate = Tally(), Rate(1, 600)
    counts.wait("a", rate, spend=True)
    with time_machine.travel(0):
        assert 0 < counts.wait("a", rate, spend=True) <= 600
