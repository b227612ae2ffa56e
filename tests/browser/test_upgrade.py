"""Open screens and stored games meet a new release."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.hosted import (
    FIRST_WINS,
    SECOND_WINS,
    copy_project,
    games_of,
    kept_files,
    names_in,
    open_anew,
    phones_at,
    release_on,
    upgrade,
    wait_until_kept,
    wait_until_settled,
)
from tests.browser.phones import (
    box,
    expect_saved,
    expect_status,
    expect_stored,
    expect_tray,
    press,
    stored,
    tap,
    wait_for_script,
)
from tests.clients import Browser, Club
from tests.server import ROOT, Server, eventually
from tests.table import G

# All that release 1.1 stored when, with no server, it played G again, then a game of Ann and a new
# Zoë, and began their rematch. Only the server's ids are replaced.
EVENING = (ROOT / "tests/fixtures/phone_2/evening.json").read_text(encoding="utf-8")
# What matters of that release's worker: its cache's name, and that pages pass through it.
OLD_WORKER = """
const keep = (cache) => cache.put("/old", new Response("old"));
oninstall = (event) => event.waitUntil(caches.open(`shark ${registration.scope} old`).then(keep));
onactivate = (event) => event.waitUntil(clients.claim());
onfetch = (event) => {
    if (event.request.mode === "navigate") event.respondWith(fetch(event.request));
};
"""


@pytest.mark.parametrize("with_worker", [False, True], ids=["plain", "worker"])
def test_a_tv_and_a_pad_load_a_new_release_once_and_between_games(chromium, tmp_path, with_worker):
    project = copy_project(tmp_path)
    with (
        Server(tmp_path / "data", cwd=project) as server,
        phones_at(chromium, server, with_worker) as phones,
    ):
        club = Club(server)
        game = club.play("2S 3S 4S", players=["Ann", "Bob", "Cy"])
        pad = phones.at(club, game)
        # Typing that was left behind in the lobby holds up nothing.
        pad.goto(f"/clubs/{club.id}/seating")
        wait_for_script(pad)
        box(pad, 1).fill("Zoë")
        pad.go_back()
        expect_tray(pad, "Bob’s cards")
        if with_worker:
            wait_until_kept(pad)
        tv = phones.new(f"/join/{club.key}", size=(1280, 720))
        tv.goto(f"/clubs/{club.id}/tv?live=1")
        expect(tv.locator("body[data-scene]")).to_be_attached()
        old, loads = release_on(pad), []
        for screen in (pad, tv):
            screen.on("load", lambda page: loads.append(page))

        server.stop()
        tap(pad, "3H 5H 6H | 8C")
        expect_status(tv, "No connection")
        new = upgrade(project)
        server.start()
        expect_stored(club, game, "2S 3S 4S | 3H 5H 6H")
        tap(pad, "9C KC")
        expect_status(tv, "Cy is eaten")
        tap(pad, "2H 6S 7S | 3D 8H")
        assert (loads, release_on(pad), release_on(tv)) == ([], old, old)

        # The last hand is still unsent when the pad reloads.
        pad.route("**/table/*", lambda route: route.abort())
        with pad.expect_event("load"):
            tap(pad, "9H")
        expect_status(pad, "Ann wins Not saved yet")
        with tv.expect_event("load"):
            pad.unroute("**/table/*")
        expect_status(tv, "Ann wins")
        press(pad, "Play again")
        tap(pad, "AS AH AD")
        expect_saved(pad)
        first, second = games_of(club, 1)
        assert stored(club, first) == "2S 3S 4S | 3H 5H 6H | 8C 9C KC / 2H 6S 7S | 3D 8H 9H"
        assert pad.url.endswith(second["id"])
        expect(tv.locator(".big-seat strong").first).not_to_have_text("0")
        assert (loads, release_on(pad), release_on(tv)) == ([pad, tv], new, new)


def phone_of_release_1_1(phones, server, club):
    """It has run no script of this release, and is on a page that has none."""
    visited = club.play(G)
    ids = {"CLUB": club.id, "VISITED": visited["id"]}
    text = EVENING
    for mark, own in (ids | {f"ID-{p['name']}": p["id"] for p in visited["players"]}).items():
        text = text.replace(mark, own)
    storage = json.loads(text)
    phone = phones.new("/healthz")
    name, _, value = Browser(server, club.key).cookie.partition("=")
    phone.context.add_cookies([{"name": name, "value": value, "url": phones.origin}])
    # So the phone's games come after the one that it saw.
    phone.clock.set_system_time(storage[f"shark:table:{club.id}"]["heardAt"] / 1000)
    phone.evaluate(
        """async ([storage, worker]) => {
            for (const key in storage) localStorage.setItem(key, JSON.stringify(storage[key]));
            await navigator.serviceWorker.register(worker);
        }""",
        [storage, f"/worker.js?club={club.id}&language=en"],
    )
    wait_until_kept(phone)
    return phone


@pytest.mark.parametrize("first", ["page", "worker"])
def test_a_phone_with_the_last_releases_worker_and_games_sends_each_once(chromium, tmp_path, first):
    project = copy_project(tmp_path)
    worker = "static/js/worker/worker.js"
    (project / worker).write_text(OLD_WORKER)
    with (
        Server(tmp_path / "data", cwd=project) as server,
        phones_at(chromium, server, with_worker=True) as phones,
    ):
        club = Club(server)
        phone = phone_of_release_1_1(phones, server, club)
        server.stop()
        (project / worker).write_bytes((ROOT / worker).read_bytes())
        server.start()
        if first == "page":
            phone.goto("/")
            games_of(club, 3)
        else:
            phone.evaluate("navigator.serviceWorker.ready.then((own) => own.update()).then(String)")
        eventually(lambda: "/pages/live.js" in str(list(kept_files(phone))))
        wait_until_settled(phone)
        if first == "page":
            expect(phone.get_by_role("link", name="The games are saved now")).to_be_visible()
            phone.goto(f"/clubs/{club.id}/")
            expect_tray(phone, "Zoë’s cards", "2♦")

        server.stop()
        phone = open_anew(phone)
        press(phone, "Back to the game")
        expect_tray(phone, "Zoë’s cards", "2♦")
        tap(phone, "3D 4D")
        expect_status(phone, "Zoë wins Not saved yet")
        server.start()
        expect_saved(phone)
        games = sorted((stored(club, game), names_in(game)[1]) for game in games_of(club, 4))
        assert games == [(G, "Bob"), (G, "Bob"), (FIRST_WINS, "Zoë"), (SECOND_WINS, "Zoë")]
        phone.reload()
        eventually(lambda: f"{phones.origin}/old" not in kept_files(phone))
