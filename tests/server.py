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

import requests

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


def _snapshots(response):
    heartbeats = 0
    for line in response.iter_lines(chunk_size=None):
        if line.startswith(b"data:"):
            yield json.loads(line.removeprefix(b"data:"))
        heartbeats += line == b":"
        assert heartbeats < 4, "The stream is alive, but the change never came."


class Server:
    """Keeps its port and data across `stop` and `start`. Also a transport for `clients.Club`."""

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
        with self.log.open("a") as log:
            usual = {"cwd": ROOT, "stdout": log, "stderr": log}
            self.process = subprocess.Popen(self.command(), env=self.env, **usual | self.popen)
        deadline = time.monotonic() + 60
        while self.process.poll() is None and time.monotonic() < deadline:
            try:
                self.request("GET", "/healthz")
                return self
            except requests.ConnectionError:
                time.sleep(0.03)
        self.process.kill()
        raise AssertionError(f"The server did not start:\n{self.log.read_text()}")

    def stop(self, how=signal.SIGINT):
        self.process.send_signal(how)
        return self.process.wait(timeout=30)

    def request(self, method, path, **options):
        with requests.Session() as session:
            session.trust_env = False
            return session.request(method, self.url + path, **{"timeout": 30} | options)

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop(signal.SIGKILL)
