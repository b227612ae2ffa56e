"""The limits on size, nesting and rate."""

import http.client
import re
import sys
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from scorekeeper.app import create_app
from scorekeeper.settings import Settings
from scorekeeper.web.security.rate_limits import NEW_CLUBS, WRITES, WRONG_CODES, WRONG_CODES_IN_ALL
from tests.clients import Browser, Club, Phone, body, csrf_token, refusal
from tests.server import Server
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


def test_a_body_past_the_import_limit_is_refused_before_it_is_sent(capped):
    address = ("127.0.0.1", capped.transport.port)
    with closing(http.client.HTTPConnection(*address, timeout=30)) as connection:
        connection.request("POST", "/api/import", headers={"Content-Length": str(900 * MB)})
        assert connection.getresponse().status == 413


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


def let_through(server, path, headers=(), form=None):
    """How many posts it takes to meet a rate limit."""
    # One plain connection, so that even a slow machine uses up a minute's writes in time.
    with closing(http.client.HTTPConnection("127.0.0.1", server.port, timeout=30)) as connection:
        for count in range(10 * WRITES.rate.amount):
            connection.request("POST", path, form, dict(headers))
            answer = connection.getresponse()
            answer.read()
            if answer.status == 429:
                return count
    pytest.fail(f"{path} was never refused.")


def test_every_rate_limit_is_reached_under_the_caps_and_reading_goes_on(tmp_path):
    with capped_club(tmp_path / "data") as club:
        server = club.transport
        page = server.request("GET", "/join")
        phone = {
            "Cookie": page.headers["Set-Cookie"].split(";")[0],
            "Content-Type": "application/x-www-form-urlencoded",
        }
        assert let_through(server, "/join", phone, f"csrf_token={csrf_token(page)}&code=A") == 30
        assert let_through(server, "/api/import", {"Authorization": f"Bearer {club.key}"}) == 120
        assert let_through(server, "/api/clubs") == 300 - 1
        assert let_through(server, "/api/games") > 2500
        assert len(club.ok("GET", "/games")["games"]) == 1


def use_up(app, limit, address="127.0.0.1", but=0):
    with app.test_request_context(environ_base={"REMOTE_ADDR": address}):
        for _ in range(limit.rate.amount - but):
            limit.spend()


def make_club(app, address, **options):
    return app.test_client().post("/api/clubs", environ_base={"REMOTE_ADDR": address}, **options)


def test_making_clubs_is_limited_for_pages_and_the_api_together(app):
    use_up(app, NEW_CLUBS, but=1)
    assert make_club(app, "127.0.0.1").status_code == 201
    refused = make_club(app, "127.0.0.1")
    assert refusal(refused) == (429, "rate_limited")
    assert 0 < int(refused.headers["Retry-After"]) <= 3600
    assert Phone(app).post("/start").status_code == 429


@pytest.mark.parametrize(
    ("spent_by", "asker", "status"),
    [
        ("192.0.2.1", "192.0.2.2", 201),
        ("192.0.2.1", "::ffff:192.0.2.1", 429),
        ("2001:db8::1", "2001:db8::2:1", 429),
        ("2001:db8::1", "2001:db8:0:1::1", 201),
    ],
)
def test_who_shares_a_limit(app, spent_by, asker, status):
    use_up(app, NEW_CLUBS, spent_by)
    assert make_club(app, asker).status_code == status


@pytest.mark.parametrize(
    ("settings", "forwarded", "status"),
    [
        ({}, "192.0.2.2", 429),
        ({"behind_proxy": True}, "192.0.2.2", 201),
        # Only the last address is the proxy's own word.
        ({"behind_proxy": True}, "192.0.2.2, 192.0.2.1", 429),
        ({"rate_limits": False}, "192.0.2.1", 201),
    ],
)
def test_whose_address_counts(tmp_path, settings, forwarded, status):
    app = create_app(Settings(tmp_path, **settings))
    use_up(app, NEW_CLUBS, "192.0.2.1")
    answer = make_club(app, "192.0.2.1", headers={"X-Forwarded-For": forwarded})
    app.extensions["site"].store.close()
    assert answer.status_code == status


def test_too_many_writes_are_refused_and_reading_goes_on(app, club):
    game = club.play()
    use_up(app, WRITES, but=2)
    assert refusal(club.send(game, {(1, 1): "2 3 4"})) == (429, "rate_limited")
    assert Phone(app).get(f"/join/{club.key}").status_code == 429
    assert club.reread(game) == game


def test_after_too_many_wrong_codes_even_the_right_one_waits(app):
    cast = Cast(app)
    for guess in range(WRONG_CODES.rate.amount):
        path = "/join" if guess % 2 else "/tv"
        assert cast.stranger.post(path, {"code": "AAAAAA"}).status_code == 404
    assert cast.stranger.post("/join", {"code": cast.code()}).status_code == 429
    assert cast.stranger.get(f"/join/{cast.club.key}").status_code == 303


def test_guessing_from_many_addresses_is_limited_too(app):
    cast = Cast(app)
    use_up(app, WRONG_CODES_IN_ALL, "192.0.2.1")
    assert cast.stranger.post("/join", {"code": cast.code()}).status_code == 429
