import os
import signal
import subprocess

import pytest

from tests.clients import Club
from tests.server import ROOT, Server, eventually
from tests.store.file.folders import sql

pty = pytest.importorskip("pty")


def test_closing_the_terminal_takes_the_stop_backup(tmp_path):
    server = Server(tmp_path / "data")
    screen, program = pty.openpty()
    with subprocess.Popen(
        server.command(), cwd=ROOT, preexec_fn=lambda: take_terminal(program)
    ) as process:
        try:
            os.close(program)
            shown = b""
            while b"Data:" not in shown:
                shown += os.read(screen, 4096)
            game = Club(server).play()
            os.close(screen)
            # The shell that ran the server would pass the hang-up on, a moment later.
            eventually(lambda: process.send_signal(signal.SIGHUP) or process.poll() is not None)
        finally:
            process.kill()
    assert process.returncode == 0
    (backup,) = server.data_dir.glob("backups/*-stop.db")
    assert sql(backup, "SELECT id FROM games") == [(game["id"],)]


def take_terminal(program):
    signal.signal(signal.SIGHUP, signal.SIG_DFL)
    os.login_tty(program)


def test_under_nohup_the_server_outlives_the_terminal(tmp_path):
    def ignore_hang_ups():
        signal.signal(signal.SIGHUP, signal.SIG_IGN)

    with Server(tmp_path / "data", preexec_fn=ignore_hang_ups) as server:
        server.process.send_signal(signal.SIGHUP)
        assert Club(server).play("2 3 4")["waiting_for"] == [2, 3, 4]
