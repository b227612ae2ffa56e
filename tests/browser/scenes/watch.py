"""The watch link from both sides, and the owner's pages around the invite.

tv.py has the live night as a watcher sees it.
"""

from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.browser.scenes import EIGHT
from tests.clients import Browser
from tests.table import NAMES, G


def watch_path(club):
    return urlsplit(club.ok("POST", "/watch-link")["url"]).path


def walk(phones, club, names=NAMES, **options):
    watcher = phones.new(watch_path(club), **options)
    yield "watch-no-games", watcher
    finished = club.play(G, names[:4])
    game = club.play(EIGHT, names[:8])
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
