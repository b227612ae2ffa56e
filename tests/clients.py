"""A program with a club's key, and a phone with a cookie, as the tests' ways in."""

import json
import re
from html import unescape

from tests.table import NAMES, hands_of


def body(response):
    return json.loads(response.text)


def refusal(response):
    assert response.headers["Content-Type"] == "application/problem+json"
    return response.status_code, body(response)["code"]


def csrf_token(page):
    return re.search(r'name="csrf_token" value="(.+?)"', page.text)[1]


def words(response, status=200):
    """What the main part of a page says, with single spaces, and without its line charts."""
    assert response.status_code == status, response.text
    main = re.sub("(?s)<svg.*?</svg>", "", response.text.partition("<main")[2].partition(">")[2])
    main = re.sub('</?bdi( translate="no")?>|\ufe0e', "", main)
    return " ".join(unescape(re.sub("<[^>]*>", " ", main)).split())


class InProcess:
    """Gives Flask's test client the same `request` as `server.Server`."""

    def __init__(self, app):
        self.client = app.test_client(use_cookies=False)

    def request(self, method, path, **options):
        return self.client.open(path, method=method, **options)


class Club:
    def __init__(self, transport, **fields):
        self.transport = transport
        made = body(transport.request("POST", "/api/clubs", json=fields))
        self.id, self.key, self.owner_key = made["id"], made["key"], made["owner_key"]

    def call(self, method, path, fields=None, key=None, headers=None, **options):
        """The response to a call under /api."""
        headers = {"Authorization": f"Bearer {key or self.key}"} | (headers or {})
        if fields is not None:
            options["json"] = fields
        return self.transport.request(method, f"/api{path}", headers=headers, **options)

    def ok(self, method, path, fields=None, **options):
        """The JSON of a call that must succeed."""
        response = self.call(method, path, fields, **options)
        assert response.status_code in (200, 201), response.text
        return body(response)

    def send(self, game, hands, **more):
        """The response to sending `{(round, seat): cards}`."""
        listed = [{"round": r, "seat": seat, "cards": cards} for (r, seat), cards in hands.items()]
        return self.call("POST", f"/games/{game['id']}/hands", {"hands": listed, **more})

    def reread(self, game):
        return self.ok("GET", f"/games/{game['id']}")

    def go_on(self, game, sheet):
        """Enters hands written as in `table.play`, each for the first seat that waits."""
        for cards in hands_of(sheet):
            response = self.send(game, {(game["round"], game["waiting_for"][0]): cards})
            assert response.status_code == 200, response.text
            game = body(response)
        return game

    def play(self, sheet="", players=NAMES[:4], **rules):
        started = self.ok("POST", "/games", {"players": players, "rules": rules, "dealer": 1})
        return self.go_on(started, sheet)


class Phone:
    """A browser without JavaScript. With a key, it has opened that invite."""

    def __init__(self, app, key=None, language="en"):
        self.client = app.test_client()
        self.client.environ_base["HTTP_ACCEPT_LANGUAGE"] = language
        self.get = self.client.get
        self.token = csrf_token(self.get("/rules"))
        if key:
            self.get(f"/join/{key}")

    def post(self, path, fields=None, **options):
        return self.client.post(path, data={"csrf_token": self.token} | (fields or {}), **options)

    def send(self, path, fields):
        """Posts as the game screen's outbox does."""
        headers = {"Accept": "application/json", "X-CSRFToken": self.token}
        return self.client.post(path, json=fields, headers=headers)


class Browser:
    """A `Phone` for the real server. It has opened the invite."""

    def __init__(self, server, key):
        self.server, self.cookie = server, ""
        self.request("GET", f"/join/{key}")
        self.token = csrf_token(self.request("GET", "/rules"))

    def request(self, method, path, **options):
        headers = {"Cookie": self.cookie}
        answer = self.server.request(
            method, path, headers=headers, allow_redirects=False, **options
        )
        self.cookie = answer.headers.get("Set-Cookie", self.cookie).split(";")[0]
        return answer

    def post(self, path, fields=None):
        return self.request("POST", path, data={"csrf_token": self.token} | (fields or {}))
