"""The real `scorekeeper serve`, as a process on loopback."""

import json
import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import psutil
import requests

from tests.processes import descendants, end
from tests.table import G, hands_of

ROOT = Path(__file__).parent.parent
UNLIMITED = {"SCOREKEEPER_RATE_LIMITS": "off"}


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def scorekeeper(*arguments, before=(), **options):
    """Runs a command to its end. `before` is a program to run it under."""
    command = [*before, sys.executable, "-m", "scorekeeper", *map(str, arguments)]
    usual = {"cwd": ROOT, "capture_output": True, "encoding": "utf-8", "timeout": 60}
    return subprocess.run(command, **usual | options)


def eventually(condition, seconds=30, what="it"):
    """The first true answer of `condition`."""
    deadline = time.monotonic() + seconds
    while not (answer := condition()):
        assert time.monotonic() < deadline, f"Waited in vain for {what}."
        time.sleep(0.02)
    return answer


@contextmanager
def listening(club, game):
    """The snapshots of the game's event stream, as they come."""
    with club.call("GET", f"/games/{game['id']}/events", stream=True) as response:
        assert response.status_code == 200
        yield _snapshots(response)


def play_while_listening(club):
    """A whole game, in which each hand must come down the stream before the next is sent."""
    game = club.play()
    with listening(club, game) as snapshots:
        assert next(snapshots) == game
        for cards in hands_of(G):
            game = club.go_on(game, cards)
            assert next(snapshots) == game
    return game


def _snapshots(response):
    heartbeats = 0
    for line in response.iter_lines(chunk_size=None):
        if line.startswith(b"data:"):
            yield json.loads(line.removeprefix(b"data:"))
        heartbeats += line == b":"
        assert heartbeats < 4, "The stream is alive, but the change never came."


class Server:
    """Keeps its port and data across `stop` and `start`. Also a transport for `clients.Club`."""

    process = None

    def __init__(self, data_dir, *flags, env=None, **popen):
        self.data_dir, self.flags, self.popen = Path(data_dir), flags, popen
        self.env = os.environ | (env or {})
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = self.data_dir.with_name(f"server-{self.port}.log")

    def command(self):
        where = ["--host", "127.0.0.1", "--port", str(self.port), "--data-dir", str(self.data_dir)]
        return [sys.executable, "-m", "scorekeeper", "serve", *where, *self.flags]

    def start(self):
        # The first would answer in the second's place, and nothing would ever stop it.
        assert not self.is_running(), "The server is running already."
        with self.log.open("a") as log:
            usual = {"cwd": ROOT, "stdout": log, "stderr": log}
            self.process = subprocess.Popen(self.command(), env=self.env, **usual | self.popen)
        try:
            deadline = time.monotonic() + 60
            while self.is_running() and time.monotonic() < deadline:
                try:
                    self.request("GET", "/healthz")
                    return self
                except requests.ConnectionError:
                    time.sleep(0.03)
            raise AssertionError(f"The server did not start:\n{self.log.read_text()}")
        except BaseException:
            # Also at Ctrl-C or a time limit, when `with` has not begun and will stop nothing.
            end(self.family())
            self.process.wait()
            raise

    def is_running(self):
        return self.process is not None and self.process.poll() is None

    def family(self):
        """The process and all that it started, such as gunicorn's workers or what uv runs."""
        if not self.is_running():
            return set()
        process = psutil.Process(self.process.pid)
        return {process} | descendants(process)

    def stop(self, how=signal.SIGINT):
        family = self.family()
        try:
            self.process.send_signal(how)
            return self.process.wait(timeout=30)
        finally:
            end(family)

    def request(self, method, path, **options):
        with requests.Session() as session:
            session.trust_env = False
            return session.request(method, self.url + path, **{"timeout": 30} | options)

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop(signal.SIGKILL)
