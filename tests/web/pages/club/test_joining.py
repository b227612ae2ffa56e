"""Getting into a club, and finding it again."""

import re
from contextlib import closing
from datetime import timedelta

import pytest

from scorekeeper.app import create_app
from scorekeeper.services import clock
from scorekeeper.settings import Settings
from scorekeeper.store import clubs
from scorekeeper.web.security import host_passes
from tests.clients import Club, InProcess, Phone, words
from tests.web.cast import NAMES
from tests.web.pressing import press


def count(cast, table):
    return cast.sql(f"SELECT count(*) FROM {table}")[0][0]


@pytest.mark.parametrize("key", ["key", "owner_key"])
def test_a_link_preview_adds_no_phone(app, cast, key):
    link, before = f"/join/{getattr(cast.club, key)}", cast.dump()
    for method in ("GET", "HEAD"):
        app.test_client(use_cookies=False).open(link, method=method, follow_redirects=True)
    cast.stranger.client.head(link, follow_redirects=True)
    fetched = cast.stranger.get(link, headers={"Sec-Purpose": "prefetch"}, follow_redirects=True)
    assert cast.dump() == before
    assert "Your name" in words(press(cast.stranger, fetched, "Join the table"))


def test_a_phone_counts_once_when_its_cookie_has_come_back(app, cast):
    before, browser = count(cast, "phones"), app.test_client(use_cookies=False)
    first = browser.get(f"/join/{cast.club.key}")
    assert count(cast, "phones") == before
    cookie = {"Cookie": first.headers["Set-Cookie"].split(";")[0]}
    for _ in range(2):
        assert "Your name" in words(browser.get(first.location, headers=cookie))
    assert count(cast, "phones") == before + 1


def test_the_code_can_be_typed_on_a_russian_keyboard(cast):
    with cast.store.write() as db:
        clubs.add_code(db, cast.club.id, "PTXY3AC", clock.now(), clock.now(15))
    assert cast.stranger.post("/join", {"code": "ртх уЗас"}).location == f"{cast.url}/who"


def test_an_old_link_takes_a_member_to_the_table_and_nobody_else(cast):
    old = f"/join/{cast.old_key}"
    assert cast.member.get(old, follow_redirects=True).request.path.startswith("/games/")
    for outsider in (cast.rival, cast.removed):
        assert "no longer works" in words(outsider.get(old, follow_redirects=True), 404)


def test_each_page_that_turns_a_stranger_away_takes_the_code(cast):
    for path in (f"{cast.url}/history", f"/games/{cast.tied['id']}"):
        phone = Phone(cast.app)
        page = phone.get(path)
        assert "Scan the table’s QR code" in words(page, 404)
        assert "Your name" in words(press(phone, page, "Join", {"code": cast.code()}))


def test_an_unknown_browser_is_asked_before_a_second_club_is_founded(cast):
    clubs_before, phone = count(cast, "clubs"), cast.stranger
    page = press(phone, phone.get("/"), "Start a game")
    assert "Played here before?" in words(page)
    assert not [name for name in (*NAMES, "Friday Fins", cast.club.id) if name in page.text]
    assert count(cast, "clubs") == clubs_before
    assert press(phone, page, "No, start a new club").request.path.endswith("/seating")
    assert count(cast, "clubs") == clubs_before + 1


def test_a_public_server_asks_only_an_icon_on_the_home_screen(tmp_path):
    app = create_app(Settings(tmp_path, public_url="https://cards.example.org"))
    with closing(app.extensions["site"].store):
        Club(InProcess(app)).play()
        assert Phone(app).post("/start").status_code == 303
        page = words(Phone(app).post("/start", {"installed": "yes"}))
    assert "Played here before?" in page
    assert "Get the code in the browser, and type it here" in page


def test_two_clubs_with_no_name_are_told_apart_by_their_players(app):
    phone = Phone(app)
    for names in (["Ann", "Bob"], ["Cy", "Dee"], ["Eve", "Flo"]):
        club = Club(InProcess(app))
        club.play(players=names)
        phone.get(f"/join/{club.key}")
    listed = re.findall("The club founded on .*?M (\\w+, \\w+)", words(phone.get("/")))
    assert sorted(sorted(each.split(", ")) for each in listed) == [["Cy", "Dee"], ["Eve", "Flo"]]


def test_the_terminals_link_lets_one_browser_continue_any_club_as_its_owner(app, cast):
    link, host = f"/host/{app.extensions['site'].host_passes.issue()}", Phone(app)
    app.test_client().head(link)
    page = press(host, host.get(link, follow_redirects=True), "Friday Fins")
    assert f"/join/{cast.club.key}" in page.text
    assert host.get(f"{cast.url}/phones").status_code == 200
    assert "works only once" in words(cast.stranger.get(link, follow_redirects=True), 403)


def test_the_terminals_link_goes_home_on_a_new_server(app):
    link = f"/host/{app.extensions['site'].host_passes.issue()}"
    assert Phone(app).get(link).location == "/"


def test_a_visit_from_the_terminal_ends(app, cast, monkeypatch):
    monkeypatch.setattr(host_passes, "VISIT_SECONDS", 0)
    link = f"/host/{app.extensions['site'].host_passes.issue()}"
    assert cast.stranger.get(link, follow_redirects=True).status_code == 403


def test_the_owners_steps_to_a_new_phone_move_the_club_to_it(app, club):
    club.play()
    url, old, new = f"/clubs/{club.id}", Phone(app, club.owner_key), Phone(app)
    press(old, old.get(f"{url}/who"), "Ann")
    steps = press(old, old.get(f"{url}/roster"), "Move to a new phone")
    assert club.key not in steps.text and club.owner_key not in steps.text
    link = re.search(r"/join/[\w-]+", press(old, steps, "Show the owner link").text)[0]
    press(new, press(new, new.get(link, follow_redirects=True), "Ann"), "Yes, I’m Ann")
    released = press(new, new.get(f"{url}/move"), "Release")
    assert "/release" not in released.text
    asked = press(new, released, "Make this phone the only owner")
    assert "You own this club" in words(press(new, asked, "Hand over the club"))
    assert "Only the club’s owner can" in words(old.get(f"{url}/roster"))
    assert [phone.get(f"{url}/phones").status_code for phone in (new, old)] == [200, 403]


def test_the_invites_code_lets_in_a_phone_that_cannot_scan_also_after_a_wrong_one(app, club):
    game, phone = club.play(), Phone(app)
    invite = Phone(app, club.key).get(f"/clubs/{club.id}/invite")
    page = press(phone, phone.get("/"), "Join with a code")
    for code in ("AAA AAAA", re.search(r'class="code"[^>]*>([^<]+)', invite.text)[1]):
        page = press(phone, page, "Join", {"code": code})
    table = press(phone, page, "Bob")
    assert table.request.path == f"/games/{game['id']}"
    assert "Bob’s cards" in words(table)


@pytest.mark.parametrize(
    ("who", "path", "button"),
    [
        ("owner", "{url}/roster/{ids[1]}/merge?into={ids[4]}", "Merge"),
        ("owner", "{url}/roster/{ids[1]}/erase", "Erase"),
        ("owner", "{url}/phones/3/remove", "Remove"),
        ("owner", "{url}/phones/3/hand-over", "Hand over"),
        ("member", "{url}/leave", "Leave"),
        ("owner", "/games/{finished[id]}/delete", "Delete"),
        ("owner", "{url}/delete", "Delete"),
    ],
)
def test_a_second_tap_on_a_slow_link_gets_the_normal_result(cast, who, path, button):
    phone = getattr(cast, who)
    page = phone.get(path.format_map(vars(cast)))
    first, after = press(phone, page, button, {"sure": "on"}), cast.dump()
    second = press(phone, page, button, {"sure": "on"})
    assert (second.status_code, second.request.path) == (200, first.request.path)
    assert cast.dump() == after


def test_a_phone_that_typed_the_code_as_a_tv_has_a_way_out_and_a_language(cast):
    view = cast.tv.get("/", follow_redirects=True)
    assert 'lang="ru"' in press(cast.tv, view, "Русский").text.partition("<head")[0]
    cast.tv.post("/language", {"language": "en"})
    home = press(cast.tv, press(cast.tv, view, "Not a TV?"), "Leave")
    asked = press(cast.tv, home, "Join with a code")
    assert "Your name" in words(press(cast.tv, asked, "Join", {"code": cast.code()}))


@pytest.mark.parametrize("path", ["tv", "events"])
def test_a_tv_that_is_on_was_seen_today(evening, time_machine, cast, path):
    time_machine.shift(timedelta(days=7))
    cast.tv.get(f"{cast.url}/{path}", buffered=True)
    assert "TV 4 last here on September 25" in words(cast.owner.get(f"{cast.url}/phones"))
