import os
import re
import select
import signal
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from http.client import HTTPConnection

import pytest
import zxingcpp
from PIL import Image, ImageOps

from scorekeeper import cli
from scorekeeper.cli import terminal
from scorekeeper.cli.serving import LARGEST_BODY, STREAMS
from scorekeeper.settings import Settings
from tests.clients import Club, InProcess, body
from tests.server import ROOT, Server, listening
from tests.store.file.folders import sql
from tests.table import G

PUBLIC = ("--public-url", "http://table.test:8000")


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
def test_it_stops_cleanly_with_phones_connected(server, how):
    club = Club(server)
    game = club.play()
    with ExitStack() as stack:
        phones = [stack.enter_context(listening(club, game)) for _ in range(4)]
        assert [next(snapshots) for snapshots in phones] == [game] * 4
        assert server.stop(how) == 0
        assert [list(snapshots) for snapshots in phones] == [[]] * 4
    assert server.log.read_text().splitlines()[3:] == [
        f"  Data:    {server.data_dir}",
        "Stopped. Every saved hand is on disk.",
    ]
    assert not (server.data_dir / "scorekeeper.db-wal").exists()
    (backup,) = server.data_dir.glob("backups/*-stop.db")
    assert sql(backup, "SELECT id FROM games") == [(game["id"],)]


def test_it_says_when_it_stops_without_a_backup(server):
    (server.data_dir / "backups").touch()
    Club(server)
    server.stop()
    assert "Stopped without a backup. Cannot use" in server.log.read_text()


def on_a_terminal(server, encoding):
    """What the server shows there, up to the link for the host."""
    screen, program = pytest.importorskip("pty").openpty()
    env = os.environ | {"PYTHONIOENCODING": encoding, "SCOREKEEPER_NO_BROWSER": "on"}
    with subprocess.Popen(server.command(), stdout=program, env=env, cwd=ROOT) as process:
        os.close(program)
        shown = b""
        with suppress(OSError):
            while not re.search(rb"/host/.*\n", shown) and select.select([screen], [], [], 30)[0]:
                shown += os.read(screen, 65536)
        process.kill()
    os.close(screen)
    return shown.decode(encoding)


def photograph(shown):
    """The coloured lines as a picture, in which a character is twice as tall as it is wide."""
    halves = {"█": (255, 255), "▀": (255, 0), "▄": (0, 255)}
    rows = []
    for line in (line for line in shown.splitlines() if "\x1b" in line):
        paper, cells = 0, []
        for codes, char in re.findall(r"\x1b\[([\d;]*)m|(.)", line):
            if char:
                cells.append(halves.get(char, (paper, paper)))
            else:
                paper = 255 * codes.endswith("47")
        rows += zip(*cells, strict=True)
    picture = Image.frombytes("L", (len(rows[0]), len(rows)), b"".join(map(bytes, rows)))
    return ImageOps.scale(picture, 6, Image.Resampling.NEAREST)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_a_terminal_gets_the_qr_invite_of_the_club_that_played_last(app, store, encoding):
    played, _idle = Club(InProcess(app), name="Акулы"), Club(InProcess(app))
    played.play(G)
    server = Server(store.path.parent, *PUBLIC)
    (code,) = zxingcpp.read_barcodes(photograph(on_a_terminal(server, encoding)))
    assert code.text == f"{PUBLIC[1]}/join/{played.key}"


@pytest.mark.parametrize(
    ("host", "lan", "origins"),
    [
        ("0.0.0.0", ["192.0.2.5"], ["http://192.0.2.5:8000"]),
        ("0.0.0.0", [], ["http://localhost:8000"]),
        ("::1", ["192.0.2.5"], ["http://[::1]:8000"]),
    ],
)
def test_phones_are_sent_to_an_address_that_is_listening(monkeypatch, host, lan, origins):
    monkeypatch.setattr(terminal, "lan_addresses", lambda: lan)
    assert terminal.phone_origins(Settings(ROOT, host)) == origins


def test_a_port_in_use_is_explained(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        with pytest.raises(SystemExit, match=f"^Port {port} is in use"):
            cli.main(["--host", "127.0.0.1", "--port", port, "--data-dir", str(tmp_path / "new")])
    assert not (tmp_path / "new").exists()


def test_a_host_that_is_no_address_is_explained(tmp_path):
    with pytest.raises(SystemExit, match=r"^--host takes an address of this machine"):
        cli.main(["--host", "127.0.0.1:8000", "--data-dir", str(tmp_path)])


def test_a_huge_body_is_refused_before_it_is_sent(server):
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=30)) as connection:
        connection.request("POST", "/api/import", headers={"Content-Length": LARGEST_BODY})
        assert connection.getresponse().status == 413


def test_past_the_cap_a_stream_is_one_snapshot_and_play_goes_on(server):
    club = Club(server)
    game = club.play()
    with ExitStack() as stack:
        held = [stack.enter_context(listening(club, game)) for _ in range(STREAMS)]
        assert [next(snapshots) for snapshots in held] == [game] * STREAMS
        with listening(club, game) as one_too_many:
            assert list(one_too_many) == [game]
        saved = body(club.send(game, {(1, 1): "2S 3S 4S"}))
        assert [next(snapshots) for snapshots in held] == [saved] * STREAMS


@pytest.mark.parametrize("may_be_raised", [True, False])
def test_a_crowd_is_served_where_only_256_files_may_be_open(tmp_path, may_be_raised):
    resource = pytest.importorskip("resource")
    hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1] if may_be_raised else 256
    # So long that waitress keeps it in a file.
    padded = b"{}".ljust(600_000)

    def limit():
        resource.setrlimit(resource.RLIMIT_NOFILE, (256, hard))

    def visit(phone):
        with closing(phone):
            phone.request("GET", "/api/games", headers={"Authorization": f"Bearer {club.key}"})
            listed = phone.getresponse()
            listed.read()
            phone.request("POST", "/api/clubs", padded, {"Content-Type": "application/json"})
            return listed.status, phone.getresponse().status

    with Server(tmp_path / "data", preexec_fn=limit) as server:
        club = Club(server)
        crowd = [HTTPConnection("127.0.0.1", server.port, timeout=60) for _ in range(240)]
        for phone in crowd:
            phone.connect()
        with ThreadPoolExecutor(len(crowd)) as pool:
            assert set(pool.map(visit, crowd)) == {(200, 413)}
    log = server.log.read_text()
    assert "Traceback" not in log
    assert ("reached the connection limit" in log) != may_be_raised
