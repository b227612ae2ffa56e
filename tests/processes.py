"""Finds and ends the processes that one of ours started, and never any other.

As a program it is the watcher: it notes what its parent starts, and ends that if the parent dies.
"""

import sys
import threading
import time
from contextlib import suppress

import psutil

LOOK_EVERY_SECONDS = 0.5


def descendants(process):
    with suppress(psutil.NoSuchProcess):
        return set(process.children(recursive=True))
    return set()


def is_alive(process):
    # `is_running` knows when the id has passed to another process.
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def still_alive(processes, after_seconds):
    deadline = time.monotonic() + after_seconds
    while (alive := set(filter(is_alive, processes))) and time.monotonic() < deadline:
        time.sleep(0.02)
    return alive


def end(processes):
    """Kills them, with all that they started."""
    family = set(processes).union(*map(descendants, processes))
    for process in family:
        with suppress(psutil.NoSuchProcess):
            process.kill()
    still_alive(family, after_seconds=10)


def watch(strangers):
    """The parent holds the other end of standard input, which closes however it dies."""
    own = psutil.Process()
    parent, seen = own.parent(), set()
    parents_life = threading.Thread(target=sys.stdin.read)
    parents_life.start()
    while parents_life.is_alive():
        with suppress(psutil.NoSuchProcess):
            children = {each for each in parent.children() if each.pid not in (own.pid, *strangers)}
            seen = set(filter(is_alive, seen)).union(children, *map(descendants, children))
        parents_life.join(LOOK_EVERY_SECONDS)
    end(seen)


if __name__ == "__main__":
    watch(list(map(int, sys.argv[1:])))
