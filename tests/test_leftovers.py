import re
import signal
import subprocess
import sys

import psutil
import pytest

from tests.processes import LOOK_EVERY_SECONDS, end, is_alive, still_alive
from tests.server import ROOT, Server, eventually

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Only Linux hands on orphans.")

# The shell ends at once, so the sleep is an orphan, and in a session of its own.
CARELESS = """
import subprocess, time
from pathlib import Path

def test_careless():
    shell = ["sh", "-c", "sleep 321 >/dev/null & echo $!"]
    pid = subprocess.check_output(shell, start_new_session=True)
    time.sleep({before})
    Path(__file__).with_name("pid").write_bytes(pid)
    time.sleep({after})
"""


def careless_run(folder, workers, before=0, after=0):
    (folder / "test_careless.py").write_text(CARELESS.format(before=before, after=after))
    flags = ["-c", ROOT / "pyproject.toml", "--rootdir", folder, "-n", str(workers)]
    return [sys.executable, "-m", "pytest", *flags, folder]


def noted_in(file):
    return int(eventually(lambda: file.exists() and file.read_text(), seconds=60))


@pytest.mark.parametrize("workers", [0, 1])
def test_a_run_that_leaves_a_process_fails_names_it_and_ends_no_other(tmp_path, workers):
    handing_down = ["sh", "-c", 'sleep 123 >/dev/null 2>&1 & echo $! > "$0"; exec "$@"']
    command = [*handing_down, tmp_path / "stranger", *careless_run(tmp_path, workers)]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=90)
    stranger, left = psutil.Process(noted_in(tmp_path / "stranger")), noted_in(tmp_path / "pid")
    spared = is_alive(stranger)
    end([stranger])
    assert (done.returncode, spared) == (1, True), done.stdout + done.stderr
    assert re.findall(r"^\d+ sleep.*", done.stdout, re.MULTILINE) == [f"{left} sleep 321"]
    assert not psutil.pid_exists(left) or not is_alive(psutil.Process(left))


def test_a_run_that_is_killed_leaves_nothing(tmp_path):
    command = careless_run(tmp_path, 0, before=6 * LOOK_EVERY_SECONDS, after=60)
    with subprocess.Popen(command, cwd=ROOT) as run:
        left = psutil.Process(noted_in(tmp_path / "pid"))
        run.kill()
    assert not still_alive([left], after_seconds=30)


class Wrapped(Server):
    """Under a program that passes on no signal."""

    def command(self):
        return ["sh", "-c", '"$@"; true', "sh", *super().command()]


def test_a_stop_ends_what_the_server_started(tmp_path):
    with Wrapped(tmp_path / "data") as server:
        (inner,) = psutil.Process(server.process.pid).children()
        server.stop(signal.SIGTERM)
        assert not is_alive(inner)


def test_a_start_that_is_cut_short_ends_the_server(tmp_path, monkeypatch):
    server = Server(tmp_path / "data")
    monkeypatch.setattr(server, "request", lambda *_: pytest.fail("Timeout"))
    with pytest.raises(pytest.fail.Exception):
        server.start()
    assert server.process.poll() == -signal.SIGKILL


def test_a_second_start_does_not_lose_the_first_process(server):
    with pytest.raises(AssertionError, match="running already"):
        server.start()
