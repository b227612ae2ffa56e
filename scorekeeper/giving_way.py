"""Lets other requests run in the middle of long work."""

import time


def give_way() -> None:
    """Under gevent, nothing else in this process runs until the running request sleeps."""
    time.sleep(0)
