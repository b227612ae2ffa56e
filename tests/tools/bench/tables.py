"""A table of four listeners, reached through the API, through the pages, or on the floor."""

import json
import re

from tests.table import NAMES, G, hands_of
from tests.tools.bench.wire import Listener, request

PLACES = [(number, seat) for number in (1, 2, 3) for seat in range(1, 6 - number)]
HANDS = list(zip(PLACES, hands_of(G), strict=True))


class ApiTable:
    def __init__(self, port):
        self.port, self.listeners, self.headers = port, [], {}

    async def call(self, method, path, fields=None):
        body = json.dumps(fields or {}).encode()
        return json.loads((await request(self.port, method, f"/api{path}", self.headers, body))[1])

    async def sit_down(self):
        self.club = await self.call("POST", "/clubs")
        self.headers = {"Authorization": f"Bearer {self.club['key']}"}
        return self

    async def deal(self):
        self.leave()
        self.game = (await self.call("POST", "/games", {"players": NAMES[:4]}))["id"]
        self.version = 1
        self.listeners = self.listen()
        for listener in self.listeners:
            await listener.heard(1)

    def listen(self):
        path = f"/api/games/{self.game}/events"
        return [Listener(self.port, path, self.headers) for _ in range(4)]

    def hand(self, number, seat, cards):
        fields = {"hands": [{"round": number, "seat": seat, "cards": cards}], "seen": self.version}
        return f"/api/games/{self.game}/hands", self.headers, json.dumps(fields).encode()

    async def play_a_hand(self):
        """Milliseconds from sending the next hand of the game until all four have it."""
        turn, cards = HANDS[(self.version - 1) % len(HANDS)]
        *_, sent_at = await request(self.port, "POST", *self.hand(*turn, cards))
        self.version += 1
        return (max([await each.heard(self.version) for each in self.listeners]) - sent_at) * 1000

    def leave(self):
        for listener in self.listeners:
            listener.task.cancel()


class PageTable(ApiTable):
    """Four phones with cookies, two in English and two in Russian."""

    async def sit_down(self):
        await super().sit_down()
        self.phones = [await self._join(language) for language in ("en", "ru", "en", "ru")]
        _, page, _ = await request(self.port, "GET", "/rules", self.phones[0])
        self.token = re.search(r'name="csrf_token" value="(.+?)"', page)[1]
        return self

    async def _join(self, language):
        """A phone is in once its cookie has come back."""
        phone = {"Accept-Language": language}
        for path in (f"/join/{self.club['key']}", f"/clubs/{self.club['id']}/who"):
            head, *_ = await request(self.port, "GET", path, phone)
            phone |= _cookie(head)
        return phone

    def listen(self):
        path = f"/clubs/{self.club['id']}/events?game={self.game}"
        return [Listener(self.port, path, phone) for phone in self.phones]

    def hand(self, number, seat, cards):
        move = {"kind": "hands", "hands": [{"round": number, "seat": seat, "cards": cards.split()}]}
        body = json.dumps({"seen": self.version, "move": move})
        kinds = {"Accept": "application/json", "Content-Type": "application/json"}
        path = f"/clubs/{self.club['id']}/table/{self.game}"
        return path, self.phones[0] | kinds | {"X-CSRFToken": self.token}, body.encode()


class FloorTable(ApiTable):
    async def sit_down(self):
        self.version = 1
        self.listeners = [Listener(self.port, "/events", {}) for _ in range(4)]
        return self

    async def deal(self):
        for listener in self.listeners:
            await listener.heard(self.version)

    def hand(self, number, seat, cards):
        return "/hands", {}, f'{{"version":{self.version + 1},"cards":"{cards}"}}'.encode()


def _cookie(head):
    return {"Cookie": re.search(r"(?i)set-cookie: ([^;]+)", head)[1]}
