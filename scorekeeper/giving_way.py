"""Lets other requests run in the middle of work that can take minutes."""

import time


def give_way() -> None:
    """Under gevent, nothing else in this process runs until the running request sleeps.

    That includes the worker's heartbeat, without which gunicorn kills it.
    """
    time.sleep(0)
