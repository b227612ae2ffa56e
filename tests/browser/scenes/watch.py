"""The watch link from both sides, and the owner's pages around the invite."""

from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.browser.scenes import EIGHT
from tests.clients import Browser
from tests.table import G2, NAMES, G


def watch_path(club):
    return urlsplit(club.ok("POST", "/watch-link")["url"]).path


def walk(phones, club, names=NAMES, **options):
    watcher = phones.new(watch_path(club), **options)
    yield "watch-no-games", watcher
    finished = club.play(G, names[:4])
    for name, sheet, players in (("watch-live", G2 + " / 4H 5S 6D", 4), ("watch-eight", EIGHT, 8)):
        watcher.goto("about:blank")
        game = club.play(sheet, names[:players])
        watcher.goto(watch_path(club))
        expect(watcher.locator("body[data-scene]")).to_be_attached()
        yield name, watcher
        club.ok("PATCH", f"/games/{game['id']}", {"abandoned": True})
    in_club = f"/clubs/{club.id}"
    for name, path in (("watch-history", "history"), ("watch-tonight", "nights/tonight")):
        watcher.goto(f"{in_club}/{path}")
        yield name, watcher
    watcher.goto(f"/games/{finished['id']}/sheet")
    yield "watch-game", watcher

    member = phones.new(f"/join/{club.key}", **options)
    for name in ("history", "watch-link", "move"):
        member.goto(f"{in_club}/{name}")
        yield name, member

    for player in game["players"][:2]:
        Browser(club.transport, club.key).post(f"{in_club}/who", {"player": player["id"]})
    owner = phones.new(f"/join/{club.owner_key}", **options)
    for name, path in (
        ("phones", "phones"),
        ("remove-phone", "phones/2/remove"),
        ("change-invite", "new-invite"),
        ("settings", "settings"),
        ("move-owner", "move"),
    ):
        owner.goto(f"{in_club}/{path}")
        yield name, owner
    owner.locator("main .primary").click()
    expect(owner.locator(".qr")).to_be_visible()
    yield "owner-link", owner

    owner.goto(f"{in_club}/new-invite")
    owner.locator("main form button").click()
    owner.wait_for_url("**/invite")
    watcher.reload()
    yield "watch-ended", watcher
    watcher.goto("/clubs/another/history")
    yield "outside", watcher
