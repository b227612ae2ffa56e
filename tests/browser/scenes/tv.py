"""The big view: on a TV, on a watcher's phone, and on a TV that runs no script."""

from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.browser.scenes import EIGHT, EIGHT_1, TIE
from tests.clients import Browser
from tests.table import G1, G2, NAMES, G

GAMES = (
    ("first-round", "2S 3S 4S | 3H 5H 6H", 4),
    ("result", G1, 4),
    ("three", G1 + " / 2H 6S 7S | 3D 8H 9H", 4),
    ("final", G2 + " / 4H 5S KD", 4),
    ("second-result", G2, 4),
    ("tie", TIE, 4),
    ("win", G, 4),
    ("five-result", EIGHT_1.partition(" | 8H")[0], 5),
    ("eight-start", "2S 3S 4S | 2H 3H 5H", 8),
    ("eight", EIGHT, 8),
    ("eight-result", EIGHT_1, 8),
)


def walk(phones, club, names=NAMES, **options):
    options = {"size": (1920, 1080)} | options
    address = f"/clubs/{club.id}/tv"
    watch_link = urlsplit(club.ok("POST", "/watch-link")["url"]).path
    screens = {
        "tv": phones.new(f"/join/{club.key}", **options),
        "watcher": phones.new(watch_link, **options),
        "plain": phones.new(f"/join/{club.key}", **options),
    }
    screens["plain"].route(
        "**/pages/tv.js", lambda route: route.fulfill(content_type="text/javascript")
    )
    # Its refresh would come in the middle of a check.
    screens["plain"].add_init_script("addEventListener('load', () => setTimeout(stop))")

    def show(scene, *kinds):
        for kind in ("tv", *kinds):
            page = screens[kind]
            page.goto(address if kind == "plain" else f"{address}?live")
            expect(page.locator("[data-scene]")).to_be_attached()
            yield f"{kind}-{scene}", page
            page.goto("about:blank")

    yield from show("empty")
    for scene, newcomers in (("lobby", names[:4]), ("lobby-eight", names[4:8])):
        for name in newcomers:
            said = {"name": name, "answer": "new"}
            Browser(club.transport, club.key).post(f"/clubs/{club.id}/who", said)
        yield from show(scene, "watcher", "plain")
    club.ok("PATCH", "/nights/tonight", {"target": 3})
    for scene, sheet, players in GAMES:
        game = club.play(sheet, names[:players])
        yield from show(
            scene, *(("watcher", "plain") if scene in ("final", "win", "eight") else ())
        )
        if not game["winner"]:
            club.ok("PATCH", f"/games/{game['id']}", {"abandoned": True})
    for first in (0, 1, 0):
        club.play(G, names[first : first + 4])
    yield from show("podium", "watcher", "plain")
    club.ok("PATCH", "/nights/tonight", {"target": 5, "ended": False})
    club.play(G1, names[:4])
    club.play("2S 3S 4S", names[4:8])
    yield from show("two-tables")
    for table in range(3, 9):
        club.play(G1, [f"{letter}. {table}" for letter in "ABCD"])
        if table == 3:
            yield from show("three-tables")
    yield from show("eight-tables", "watcher")
