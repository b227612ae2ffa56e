"""One-time links for whoever sits at the server's terminal. They live in this process alone."""

import time

from scorekeeper.store.keys import new_key

VISIT_SECONDS = 15 * 60


class HostPasses:
    def __init__(self) -> None:
        self._unused: dict[str, bool] = {}
        self._visits_end: dict[str, float] = {}

    def issue(self) -> str:
        token = new_key()
        self._unused[token] = True
        return token

    def redeem(self, token: str) -> str | None:
        """Spends the link's token, for a secret that the browser keeps for its visit."""
        # One step, so that of two browsers that race only one gets in.
        if not self._unused.pop(token, False):
            return None
        visit = new_key()
        self._visits_end[visit] = time.monotonic() + VISIT_SECONDS
        return visit

    def is_open(self, visit: str | None) -> bool:
        return visit in self._visits_end and time.monotonic() < self._visits_end[visit]
