"""The watch link: the live night and the history, and nothing else."""

import logging
import re
from contextlib import ExitStack, closing
from urllib.parse import urljoin, urlsplit

import pytest

from scorekeeper.app import create_app
from scorekeeper.settings import Settings
from scorekeeper.web.security.access import MOST_CLUBS_WATCHED
from tests.clients import Club, InProcess, Phone, refusal, words
from tests.table import G
from tests.web.cast import NAMES, PHONES
from tests.web.routes import walk
from tests.web.test_markup import Markup, markup_in

ENDED = "This watch link has ended"


def link_of(club):
    return urlsplit(club.ok("POST", "/watch-link", key=club.owner_key)["url"]).path


def watching(app, club):
    phone = Phone(app)
    phone.get(link_of(club))
    return phone


def secrets_of(cast):
    code = cast.code()
    return [
        cast.club.key,
        cast.club.owner_key,
        code,
        f"{code[:3]} {code[3:]}",
        'class="qr',
        "bgstats",
    ]


def crawl(phone, start):
    """Every answer that the links and forms lead to, from `start` on. No form may write."""
    seen, waiting = {start}, [start]
    while waiting:
        address = waiting.pop()
        page = phone.get(address, follow_redirects=True)
        yield address, page
        # From there on it is what any stranger sees.
        if address == "/":
            continue
        for tag, attributes in (each for html in markup_in(page) for each in Markup(html).tags):
            target = attributes.get("href") or attributes.get("src") or attributes.get("action")
            target = urljoin(page.request.url, target or "").removeprefix("http://localhost")
            if tag == "form" and attributes.get("method") == "post":
                assert urlsplit(target).path == "/language", address
            # A way back names the page before it, so those addresses never run out.
            elif (target := re.sub(r"\?back=.*|#.*", "", target)) not in seen:
                assert target.startswith("/"), (address, target)
                seen.add(target)
                waiting.append(target)


def test_every_link_works_for_a_watcher_and_nothing_holds_a_key(cast):
    cast.club.ok("POST", "/import", data="round,player,cards\n1,Xia,2 3 4\n1,Yan,5 6 7\n")
    past = cast.club.ok("POST", "/games", {"players": NAMES[:4], "played_at": "2020-03-06T19:00"})
    cast.club.go_on(past, G)
    cast.member.post(f"{cast.url}/roster", {"name": "Never played"})
    ((idle,),) = cast.sql("SELECT id FROM players WHERE name = 'Never played'")
    secrets, before, kinds = [*secrets_of(cast), cast.watch_key], cast.dump(), set()
    for start in (f"{cast.url}/live", f"{cast.url}/players/{idle}"):
        for address, page in crawl(cast.watcher, start):
            assert page.status_code == 200, address
            served = f"{page.headers} {page.get_data().decode(errors='replace')}"
            assert [each for each in secrets if each in served] == [], address
            kinds.add(cast.app.url_map.bind("").match(page.request.path)[0])
    assert kinds >= {
        "tv.watch_from_afar",
        "history.show",
        "history.games",
        "nights.show",
        "recap.show",
    }
    assert kinds >= {"recap.show", "standings.show", "standings.records", "standings.player"}
    assert cast.dump() == before


def test_no_route_gives_a_watcher_a_key(cast):
    secrets = secrets_of(cast)
    for name, _, response in walk(cast, ["watcher"], key="unknown", code="unknown"):
        served = f"{response.headers} {response.text}"
        assert [each for each in secrets if each in served] == [], name


def test_every_member_gets_the_same_link_until_the_invite_changes(cast):
    link = cast.club.ok("POST", "/watch-link")["url"]
    assert link == cast.club.ok("POST", "/watch-link", key=cast.club.owner_key)["url"]
    assert link in words(cast.member.get(f"{cast.url}/watch-link"))
    assert link != cast.other_club.ok("POST", "/watch-link")["url"]
    cast.owner.post(f"{cast.url}/phones/{PHONES['spare']}/remove")
    cast.owner.post(f"{cast.url}/phones/{PHONES['member']}/hand-over")
    assert link == cast.club.ok("POST", "/watch-link")["url"]
    cast.member.post(f"{cast.url}/new-invite")
    assert link != cast.club.ok("POST", "/watch-link", key=cast.stored().key)["url"]


@pytest.mark.parametrize("page", ["history", "invite"])
def test_a_member_finds_it_where_they_would_look(cast, page):
    assert f'href="{cast.url}/watch-link"' in cast.member.get(f"{cast.url}/{page}").text


@pytest.mark.parametrize(
    ("path", "fields"),
    [
        ("new-invite", {}),
        (f"phones/{PHONES['spare']}/remove", {"change_invite": "on"}),
        ("delete", {"sure": "on"}),
    ],
)
def test_a_watcher_is_told_plainly_that_it_has_ended(cast, path, fields):
    cast.owner.post(f"{cast.url}/{path}", fields)
    link, sheet = f"/watch/{cast.watch_key}", f"/games/{cast.finished['id']}/sheet"
    for address in (link, sheet, f"{cast.url}/live", f"{cast.url}/history"):
        assert ENDED in words(cast.watcher.get(address, follow_redirects=True), 404)


def test_the_new_link_lets_an_old_watcher_back(cast):
    page = cast.ex_watcher.get(link_of(cast.club), follow_redirects=True)
    assert NAMES[0] in words(page)


@pytest.mark.parametrize("spoil", ["{}x", "{:.15}", "{:.16}", "{:.16}é", "-", "%00"])
def test_a_wrong_key_is_one_that_has_ended(cast, spoil):
    page = cast.stranger.get("/watch/" + spoil.format(cast.watch_key), follow_redirects=True)
    assert ENDED in words(page, 404)
    assert cast.stranger.get(f"{cast.url}/history").status_code == 404


def test_its_key_is_no_invite_and_an_invite_is_no_watch_key(cast):
    for key in (cast.watch_key, cast.watch_key.partition("-")[2]):
        assert refusal(cast.club.call("GET", "/games", key=key)) == (401, "unauthorized")
        cast.stranger.get(f"/join/{key}")
    cast.stranger.get(f"/watch/{cast.club.key}")
    assert cast.stranger.get(f"{cast.url}/history").status_code == 404


def test_it_opens_on_the_live_night_or_else_on_the_history(app, club, evening, time_machine):
    assert Phone(app).get(link_of(club)).location == f"/clubs/{club.id}/history"
    club.play(G)
    assert Phone(app).get(link_of(club)).location == f"/clubs/{club.id}/live"
    time_machine.shift(24 * 60 * 60)
    assert Phone(app).get(link_of(club)).location == f"/clubs/{club.id}/history"


def test_the_history_offers_the_live_night_only_while_there_is_one(app, club):
    watcher, history = watching(app, club), f"/clubs/{club.id}/history"
    assert 'class="button live"' not in watcher.get(history).text
    club.play()
    assert 'class="button live"' in watcher.get(history).text


def test_no_watcher_preview_or_member_who_looks_counts_as_here(evening, cast, time_machine):
    time_machine.shift(24 * 60 * 60)
    link, before = link_of(cast.club), cast.dump()
    for method in ("GET", "HEAD"):
        InProcess(cast.app).request(method, link, follow_redirects=True)
    for phone in (cast.stranger, cast.member):
        assert phone.get(link, follow_redirects=True).status_code == 200
        assert "event: club" in phone.get(f"{cast.url}/events").text
    assert cast.dump() == before


def test_a_member_sees_what_the_chat_sees_and_stays_a_member(cast):
    assert "qr.svg" not in cast.member.get(link_of(cast.club), follow_redirects=True).text
    assert cast.member.get(f"{cast.url}/data/export.csv").status_code == 200
    cast.member.post(f"{cast.url}/leave")
    assert cast.member.get(f"{cast.url}/history").status_code == 404


def test_a_tv_gains_the_history_and_no_more(cast):
    cast.tv.get(link_of(cast.club))
    paths = ("qr.svg", "history", "data/export.csv")
    assert [cast.tv.get(f"{cast.url}/{path}").status_code for path in paths] == [200, 200, 403]


def test_a_watcher_who_scans_the_invite_is_a_member_like_any_other(cast):
    assert "only lets you look" in words(cast.watcher.get(f"/games/{cast.tied['id']}"), 404)
    cast.watcher.get(f"/join/{cast.club.key}")
    assert cast.watcher.get(f"/games/{cast.tied['id']}").status_code == 200
    cast.watcher.post(f"{cast.url}/leave")
    assert cast.watcher.get(f"{cast.url}/history").status_code == 404


def test_watching_another_club_leaves_home_as_it_is(cast):
    home = words(cast.member.get("/"))
    assert cast.member.get(link_of(cast.other_club), follow_redirects=True).status_code == 200
    assert words(cast.member.get("/")) == home


def test_a_watcher_is_told_of_a_deleted_game_only_in_the_club_that_they_watch(cast):
    game = f"/games/{cast.finished['id']}"
    cast.owner.post(f"{game}/delete")
    assert "This game was deleted" in words(cast.watcher.get(f"{game}/sheet"), 404)
    for other in (cast.ex_watcher, watching(cast.app, cast.other_club)):
        assert "deleted" not in words(other.get(f"{game}/sheet"), 404)


def test_the_cookie_forgets_the_oldest_club_before_it_is_too_large(app):
    clubs, phone = [Club(InProcess(app)) for _ in range(MOST_CLUBS_WATCHED + 1)], Phone(app)
    cookies = [phone.get(link_of(club)).headers["Set-Cookie"] for club in clubs]
    assert len(cookies[-1]) < 2000
    statuses = [phone.get(f"/clubs/{club.id}/history").status_code for club in clubs]
    assert statuses == [404] + [200] * MOST_CLUBS_WATCHED


def test_the_key_stays_out_of_the_cookie_the_referrer_and_the_log(cast, caplog):
    link, secret = link_of(cast.club), cast.watch_key.partition("-")[2]
    for address in (link, f"{link}/"):
        headers = cast.stranger.get(address).headers
        assert (headers["Referrer-Policy"], headers["Cache-Control"]) == ("no-referrer", "no-store")
    with cast.stranger.client.session_transaction() as session:
        assert secret not in str(dict(session))
    logging.getLogger("waitress").error("Exception while serving %s", link)
    assert "/watch/..." in caplog.text and secret not in caplog.text


def test_its_page_repeats_nothing_free_form(cast):
    page = cast.member.get(f"{cast.url}/watch-link?other=SomeonesGuess").text
    assert cast.watch_key in page and "SomeonesGuess" not in page


@pytest.mark.parametrize(
    ("public_url", "at_home"),
    [
        ("https://cards.example.org/club", False),
        ("http://192.168.1.23:8000", True),
        ("http://shark.local", True),
    ],
)
def test_it_is_at_the_public_url_and_says_if_that_is_at_home(tmp_path, public_url, at_home):
    app = create_app(Settings(tmp_path, public_url=public_url))
    with closing(app.extensions["site"].store):
        club = Club(InProcess(app))
        link = club.ok("POST", "/watch-link")["url"]
        assert link.startswith(f"{public_url}/watch/")
        page = words(Phone(app, club.key).get(f"/clubs/{club.id}/watch-link"))
        assert (link in page, "only on this Wi-Fi" in page) == (True, at_home)
        landing = Phone(app).get(link_of(club)).location
        assert landing == f"{urlsplit(public_url).path}/clubs/{club.id}/history"


def test_watchers_leave_most_streams_to_the_players(tmp_path):
    app = create_app(Settings(tmp_path), streams=4)
    with closing(app.extensions["site"].store), ExitStack() as streams:
        club = Club(InProcess(app))

        def second_event(phone):
            """A stream that is held open tells of the next change, and any other ends."""
            stream = phone.get(f"/clubs/{club.id}/events")
            events = iter(streams.enter_context(closing(stream)).response)
            next(events)
            club.play()
            return next(events).decode()

        first, second = watching(app, club), watching(app, club)
        players = [Phone(app, club.key) for _ in range(3)]
        assert second_event(first).startswith("event: club")
        assert second_event(second) == "event: again\ndata: 5000\n\n"
        for player in players:
            assert second_event(player).startswith("event: club")
