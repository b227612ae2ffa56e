"""Counts requests in fixed windows, for any number of threads and whatever the clock is set to."""

import math
import threading
import time
from collections.abc import Hashable
from dataclasses import dataclass
from typing import NamedTuple

SWEEP_SECONDS = 60


class Rate(NamedTuple):
    amount: int
    seconds: int


@dataclass
class _Window:
    ends_at: float
    count: int = 0


class Tally:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._windows: dict[Hashable, _Window] = {}
        self._sweep_at = 0.0

    def wait(self, key: Hashable, rate: Rate, spend: bool) -> int:
        """Seconds until a request is allowed, or 0 if it is now. With `spend`, it then counts."""
        with self._lock:
            now = time.monotonic()
            self._sweep(now)
            window = self._windows.get(key)
            if not window or window.ends_at <= now:
                window = _Window(now + rate.seconds)
            if window.count >= rate.amount:
                return math.ceil(window.ends_at - now)
            if spend:
                window.count += 1
                self._windows[key] = window
            return 0

    def _sweep(self, now: float) -> None:
        if now >= self._sweep_at:
            self._windows = {key: each for key, each in self._windows.items() if each.ends_at > now}
            self._sweep_at = now + SWEEP_SECONDS
