"""Open streams on the real server: they follow the roster, and end with the right to listen."""

import time
from contextlib import ExitStack, closing

import pytest
import requests

from tests.clients import Club, csrf_token
from tests.server import Server

MEMBER = 2


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("streams") / "data") as running:
        yield running


class Stream:
    def __init__(self, response):
        assert response.status_code == 200
        self.lines = response.iter_lines(chunk_size=None, decode_unicode=True)

    def until(self, wanted=None):
        """The text up to the line that holds `wanted`, or with none up to the stream's end."""
        text, deadline = "", time.monotonic() + 30
        for line in self.lines:
            text += line
            if wanted and wanted in line:
                return text
            assert time.monotonic() < deadline, "Only heartbeats come."
        assert not wanted, "The stream has ended."
        return text


class Table:
    """A game with four listeners: the owner's page, a member's page, and one for each key."""

    def __init__(self, server, stack):
        self.server, self.club = server, Club(server)
        self.game = self.club.play()
        self.cookies, self.streams = {}, {}
        page = f"/clubs/{self.club.id}/events?game={self.game['id']}"
        api = f"/api/games/{self.game['id']}/events"
        for who, key in (("owner", self.club.owner_key), ("member", self.club.key)):
            self.cookies[who] = server.request("GET", f"/join/{key}", allow_redirects=False).cookies
            for name, path, options in (
                (f"{who}'s page", page, {"cookies": self.cookies[who]}),
                (f"{who}'s key", api, {"headers": {"Authorization": f"Bearer {key}"}}),
            ):
                response = stack.enter_context(self.open(stack, path, options))
                self.streams[name] = Stream(response)
                self.streams[name].until("Dee")

    def open(self, stack, path, options):
        session = stack.enter_context(requests.Session())
        session.trust_env = False
        return closing(session.get(self.server.url + path, stream=True, timeout=30, **options))

    def post(self, who, path, **fields):
        page = self.server.request("GET", "/rules", cookies=self.cookies[who])
        self.cookies[who].update(page.cookies)
        fields["csrf_token"] = csrf_token(page)
        path = path if path.startswith("/") else f"/clubs/{self.club.id}/{path}"
        options = {"data": fields, "cookies": self.cookies[who], "allow_redirects": False}
        assert self.server.request("POST", path, **options).status_code == 303


@pytest.fixture
def table(server):
    with ExitStack() as stack:
        yield Table(server, stack)


@pytest.mark.parametrize(
    ("who", "path", "fields", "ended"),
    [
        ("owner", "new-invite", {}, ["member's key"]),
        ("owner", f"phones/{MEMBER}/remove", {}, ["member's page"]),
        (
            "owner",
            f"phones/{MEMBER}/remove",
            {"change_invite": "on"},
            ["member's page", "member's key"],
        ),
        ("owner", f"phones/{MEMBER}/hand-over", {}, ["owner's key"]),
        ("member", "leave", {}, ["member's page"]),
    ],
)
def test_only_those_who_lose_access_lose_their_stream(table, who, path, fields, ended):
    table.post(who, path, **fields)
    table.post("owner", f"roster/{table.game['players'][0]['id']}", name="A secret")
    for name, stream in table.streams.items():
        if name in ended:
            rest = stream.until()
            assert "A secret" not in rest
            assert ("event: gone" in rest) == name.endswith("page")
        else:
            stream.until("A secret")


def test_deleting_the_club_ends_every_stream(table):
    table.post("owner", "delete", sure=1)
    for name, stream in table.streams.items():
        assert ("event: gone" in stream.until()) == name.endswith("page")


def test_deleting_the_game_ends_its_own_streams_and_is_told_to_the_pages(table):
    table.post("owner", f"/games/{table.game['id']}/delete")
    for name, stream in table.streams.items():
        told = stream.until("event: deleted" if name.endswith("page") else None)
        assert "event: gone" not in told


def test_another_clubs_game_is_never_told_of(server, table):
    other = Club(server)
    theirs = other.play(players=["Secret", "Yan"])
    path = f"/clubs/{table.club.id}/events?game={theirs['id']}&game={table.game['id']}"
    with ExitStack() as stack:
        options = {"cookies": table.cookies["member"]}
        stream = Stream(stack.enter_context(table.open(stack, path, options)))
        told = stream.until("event: alive")
        other.go_on(theirs, "2 3 4")
        table.club.go_on(table.game, "KS KH KD")
        told += stream.until("KH")
    assert (told.count("event: deleted"), "Secret" in told) == (1, False)


def test_a_merge_and_an_erasure_reach_every_stream(table):
    ann, bob = (seat["id"] for seat in table.game["players"][:2])
    robert = table.club.play(players=["Robert", "Zed"])["players"][0]["id"]
    table.post("owner", f"roster/{bob}/merge?into={robert}")
    table.post("owner", f"roster/{ann}/erase")
    for stream in table.streams.values():
        assert "Robert" in stream.until("Former player 1")
