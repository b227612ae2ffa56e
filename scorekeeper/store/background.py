"""Work that goes on in the background for as long as the store is open."""

import threading
from collections.abc import Callable


class Background:
    def __init__(self) -> None:
        self._stopped = threading.Event()
        self._threads: list[threading.Thread] = []
        self._starting = threading.Lock()

    def start(self, chore: Callable[[], None]) -> None:
        thread = threading.Thread(target=chore, daemon=True)
        with self._starting:
            thread.start()
            self._threads = [each for each in (*self._threads, thread) if each.is_alive()]

    def rest(self, seconds: float) -> bool:
        """A chore's pause between two turns. False when it is time to stop."""
        return not self._stopped.wait(seconds)

    def stop(self) -> None:
        """Returns once every chore has finished its turn."""
        self._stopped.set()
        for thread in self._threads:
            thread.join()
