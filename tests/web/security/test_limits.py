"""The limits on size, nesting and rate."""

import re
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from datetime import timedelta
from pathlib import Path
from tempfile import mkdtemp

import pytest

from scorekeeper.app import create_app
from scorekeeper.settings import Settings
from scorekeeper.store import database
from scorekeeper.web.security import rate_limits
from tests.clients import Browser, Club, InProcess, Phone, body, refusal
from tests.server import ROOT, Server
from tests.web.cast import Cast

KB, MB = 1024, 1024 * 1024
SPARE_MEMORY = 48 * MB
CPU_SECONDS = 120


@contextmanager
def capped_club(data_dir):
    """A club on the real server, which has little memory to spare and dies if it works long."""
    if sys.platform != "linux":
        pytest.skip("Only Linux can cap another process's memory.")
    import resource

    with Server(data_dir) as server:
        club = Club(server)
        club.play("2 3 4")
        status = Path(f"/proc/{server.process.pid}/status").read_text()
        most = int(re.search(r"VmData:\s*(\d+)", status)[1]) * KB + SPARE_MEMORY
        resource.prlimit(server.process.pid, resource.RLIMIT_DATA, (most, most))
        resource.prlimit(server.process.pid, resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))
        yield club
        assert "Traceback" not in server.log.read_text()


@pytest.fixture(scope="module")
def capped(tmp_path_factory):
    with capped_club(tmp_path_factory.mktemp("capped") / "data") as club:
        yield club
        assert club.play("2 3 4")["waiting_for"] == [2, 3, 4]


def test_a_request_may_hold_64_kb_and_no_more(capped):
    sound = b'{"players": ["Ann", "Bob"]}'
    assert capped.call("POST", "/games", data=sound.ljust(64 * KB)).status_code == 201
    answer = capped.call("POST", "/games", data=sound.ljust(64 * KB + 1))
    assert refusal(answer) == (413, "too_large")


@pytest.mark.parametrize("path", ["/api/clubs", "/start", "/clubs/any/data"])
def test_a_body_larger_than_the_memory_is_refused_even_with_no_length(capped, path):
    chunks = (b"a" * MB for _ in range(60))
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    assert capped.transport.request("POST", path, data=chunks, headers=form).status_code == 413


def test_an_upload_cannot_fill_the_memory_with_small_files(capped):
    files = [("file", b"a" * 400 * KB)] * 150
    phone = Browser(capped.transport, capped.key)
    assert phone.request("POST", f"/clubs/{capped.id}/data", files=files).status_code == 413


def test_an_import_may_not_pass_64_mb(capped):
    csv = {"Content-Type": "text/csv"}
    answer = capped.call("POST", "/import", data=b"\n" * (65 * MB), headers=csv)
    assert refusal(answer) == (413, "too_large")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"players": ' + "[" * 60_000, "recursion limit"),
        ('{"rules": ' * 6000, "recursion limit"),
        ('{"players": ["A", "B"], "dealer": ' + "9" * 60_000 + "}", "out of range"),
        ('{"players": [' + '"A",' * 15_000 + '"B"]}', "at most 8"),
        ('{"players": ["B", "A' + "\u0316\u0301" * 15_000 + '"]}', "too long"),
    ],
    ids=["lists", "objects", "digits", "players", "accents"],
)
def test_what_fits_in_64_kb_but_would_cost_much_more(capped, text, cause):
    answer = capped.call("POST", "/games", data=text.encode())
    assert refusal(answer) == (422, "invalid")
    assert cause in body(answer)["detail"]


def test_the_rate_limits_are_those_of_the_manual():
    manual = (ROOT / "docs/security.md").read_text()
    for limit, words in [
        (rate_limits.WRITES, "watch links | {:,} a minute"),
        (rate_limits.NEW_CLUBS, "New clubs | {} an hour"),
        (rate_limits.IMPORTS, "previews | {} in 10 minutes"),
        (rate_limits.WRONG_CODES, "codes | {} in 10 minutes"),
        (rate_limits.WRONG_CODES_IN_ALL, "in 10 minutes per address, and {:,} from all"),
    ]:
        amount, _, period = limit.partition(" per ")
        assert words.format(int(amount)) in manual and period in words


@pytest.fixture
def app_with(tmp_path, monkeypatch):
    """Makes an app of its own, in which the named limit lets `most` requests through an hour."""
    with ExitStack() as stack:

        def make(limit, most, **settings):
            monkeypatch.setattr(rate_limits, limit, f"{most} per hour")
            app = create_app(Settings(Path(mkdtemp(dir=tmp_path)), **settings))
            stack.callback(app.extensions["site"].store.close)
            return app

        yield make


def make_club(app, address="127.0.0.1", **options):
    return app.test_client().post("/api/clubs", environ_base={"REMOTE_ADDR": address}, **options)


def test_making_clubs_is_limited_for_pages_and_the_api_together(app_with):
    app = app_with("NEW_CLUBS", 2)
    owner = Phone(app)
    assert (owner.post("/start").status_code, make_club(app).status_code) == (303, 201)
    refused = make_club(app)
    assert refusal(refused) == (429, "rate_limited")
    assert 3000 < int(refused.headers["Retry-After"]) <= 3600
    assert [Phone(app).post(path).status_code for path in ("/start", "/restore")] == [429, 429]
    # A game in a club that one has already makes no club.
    assert owner.post("/start").status_code == 303


def test_imports_are_limited_for_pages_and_the_api_together(app_with):
    app = app_with("IMPORTS", 1)
    club = Club(InProcess(app))
    assert club.call("POST", "/import", key="wrong").status_code == 401
    assert club.call("POST", "/import").status_code == 422
    assert refusal(club.call("POST", "/import")) == (429, "rate_limited")
    assert Phone(app, club.key).post(f"/clubs/{club.id}/data").status_code == 429


def test_two_apps_in_one_process_count_apart(app_with):
    first = app_with("NEW_CLUBS", 1)
    make_club(first)
    second, unlimited = app_with("NEW_CLUBS", 1), app_with("NEW_CLUBS", 1, rate_limits=False)
    asked = (first, second, second, unlimited, unlimited)
    assert [make_club(app).status_code for app in asked] == [429, 201, 429, 201, 201]


@pytest.mark.parametrize(
    ("spent_by", "asker", "status"),
    [
        ("192.0.2.1", "192.0.2.2", 201),
        ("192.0.2.1", "::ffff:192.0.2.1", 429),
        ("2001:db8::1", "2001:db8::2:1", 429),
        ("2001:db8::1", "2001:db8:0:1::1", 201),
        ("", "", 429),
    ],
)
def test_who_shares_a_limit(app_with, spent_by, asker, status):
    app = app_with("NEW_CLUBS", 1)
    make_club(app, spent_by)
    assert make_club(app, asker).status_code == status


@pytest.mark.parametrize(
    ("settings", "forwarded", "status"),
    [
        ({}, "192.0.2.2", 429),
        ({"behind_proxy": True}, "192.0.2.2", 201),
        # Only the last address is the proxy's own word.
        ({"behind_proxy": True}, "192.0.2.2, 192.0.2.1", 429),
    ],
)
def test_whose_address_counts(app_with, settings, forwarded, status):
    app = app_with("NEW_CLUBS", 1, **settings)
    make_club(app, "192.0.2.1")
    answer = make_club(app, "192.0.2.1", headers={"X-Forwarded-For": forwarded})
    assert answer.status_code == status


def test_a_clock_that_goes_back_does_not_stretch_a_wait(app_with, evening, time_machine):
    app = app_with("NEW_CLUBS", 1)
    make_club(app)
    time_machine.shift(timedelta(days=-400))
    assert make_club(app).headers["Retry-After"] == "1"
    assert make_club(app).status_code == 201


def test_too_many_writes_are_refused_and_reading_goes_on(app_with):
    app = app_with("WRITES", 3)
    club = Club(InProcess(app))
    game = club.play()
    assert Phone(app).get(f"/join/{club.key}").status_code == 303
    assert refusal(club.send(game, {(1, 1): "2 3 4"})) == (429, "rate_limited")
    assert Phone(app).get(f"/join/{club.key}").status_code == 429
    assert club.reread(game) == game


def test_a_write_that_was_not_saved_is_not_told_to_wait_for_the_rate_limit(
    club, store, monkeypatch
):
    game = club.play()
    monkeypatch.setattr(database, "WAIT_SECONDS", 0)
    with store.write():
        answer = club.send(game, {(1, 1): "2 3 4"})
    assert (answer.status_code, answer.headers["Retry-After"]) == (503, "2")


def test_guesses_at_a_watch_link_are_limited_like_those_at_an_invite(app_with):
    phone = Phone(app_with("WRITES", 2))
    guesses = ("/join/guess", "/watch/guess", "/watch/another")
    assert [phone.get(path).status_code for path in guesses] == [302, 303, 429]


def test_only_wrong_codes_count_and_after_too_many_even_the_right_one_waits(app_with):
    app = app_with("WRONG_CODES", 2)
    cast = Cast(app)
    right, wrong = {"code": cast.code()}, {"code": "AAAAAA"}
    for path in ("/join", "/tv"):
        assert Phone(app).post(path, right).status_code == 303
        assert cast.stranger.get(f"{path}?expired=1").status_code == 404
        assert cast.stranger.post(path, wrong).status_code == 404
    assert cast.stranger.post("/join", right).status_code == 429
    assert cast.stranger.get(f"/join/{cast.club.key}").status_code == 303


def test_guessing_from_many_addresses_is_limited_too(app_with):
    cast = Cast(app_with("WRONG_CODES_IN_ALL", 2))
    for address in ("192.0.2.1", "192.0.2.2"):
        origin = {"environ_base": {"REMOTE_ADDR": address}}
        assert cast.stranger.post("/join", {"code": "AAAAAA"}, **origin).status_code == 404
    assert cast.stranger.post("/join", {"code": cast.code()}).status_code == 429


def test_two_requests_never_start_the_counters_clean_up_at_once(app_with, monkeypatch):
    counts = app_with("WRITES", 2).extensions["rate_limits"].storage
    counts.timer.join()
    meeting, met = threading.Barrier(2), []

    class SlowTimer(threading.Timer):
        def start(self):
            with suppress(threading.BrokenBarrierError):
                met.append(meeting.wait(timeout=0.5))
            super().start()

    monkeypatch.setattr(threading, "Timer", SlowTimer)
    with ThreadPoolExecutor(2) as pool:
        counted = sorted(pool.map(counts.incr, ["writes"] * 2, [60] * 2))
    assert not met
    assert counted == [1, 2]
