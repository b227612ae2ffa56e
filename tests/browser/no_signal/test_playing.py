"""A night on one phone with no server, through the manual's nginx with HTTPS."""

import re
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from threading import Timer

from playwright.sync_api import expect

from tests.browser.checks import expect_accessible, expect_no_sideways_scroll
from tests.browser.hosted import (
    FIRST_WINS,
    SECOND_WINS,
    deal,
    fill_seats,
    follow,
    games_of,
    kept_files,
    names_in,
    open_anew,
    start_game,
    wait_until_settled,
    winner_of,
)
from tests.browser.phones import (
    expect_alert,
    expect_saved,
    expect_status,
    expect_tray,
    from_menu,
    press,
    stored,
    tap,
)
from tests.server import eventually
from tests.table import G


def release_on(page):
    """As the page's script and its style sheet each have it."""
    return page.evaluate(
        """() => [document.documentElement.dataset.release ?? "",
            getComputedStyle(document.documentElement).getPropertyValue("--release").trim()]"""
    )


def test_games_with_no_server_arrive_once_with_their_times_across_an_upgrade(hosted, club, phone):
    old = release_on(phone)
    times = [datetime.now(UTC) - timedelta(minutes=ago) for ago in (40, 20)]
    with hosted.app_stopped():
        phone = open_anew(phone)
        phone.clock.set_system_time(times[0])
        start_game(phone, "Ann", "Zoë")
        tap(phone, FIRST_WINS)
        phone.clock.set_system_time(times[1])
        press(phone, "Play again")
        tap(phone, "8H 9H KH | 2D")
        phone = open_anew(phone)
        follow(phone, "Back to the game")
        expect_tray(phone, "Zoë’s cards", "2♦")
        tap(phone, "3D 4D")
        expect_status(phone, "2 games are only on this phone")
        phone.clock.set_system_time(datetime.now(UTC))
        mark = hosted.upgrade()
        phone.reload()
        expect_status(phone, "Zoë wins")
        assert release_on(phone) == old
        phone.goto("about:blank")
    phone.goto("/rules")
    *own, visited = games_of(club, 3)
    assert [winner_of(game) for game in own] == ["Ann", "Zoë"]
    for game, at in zip(own, times, strict=True):
        assert abs(datetime.fromisoformat(game["played_at"]) - at) < timedelta(minutes=5)
        assert game["players"][0]["id"] == visited["players"][0]["id"]

    folder = re.search(r"/static/\w+/", phone.content())[0]
    # Chromium can lose a navigation that begins just as one worker takes over from another.
    eventually(lambda: folder in str(list(kept_files(phone))))
    wait_until_settled(phone)
    phone.goto("/")

    def only_the_new_release_is_kept():
        return set(re.findall(r"/static/\w+/", str(kept_files(phone)))) == {folder}

    eventually(only_the_new_release_is_kept)
    with hosted.out_of_reach():
        phone = open_anew(phone)
        start_game(phone, "Cy", "Dee")
        assert release_on(phone) == [mark, mark]


def test_the_phones_own_seating_on_a_network_that_hangs(hosted, club, phone):
    with hosted.hanging():
        phone = open_anew(phone)
        expect(phone.get_by_text("No connection. This phone keeps the score")).to_be_visible()
        press(phone, "Start a game")
        press(phone, "Cy", "Ann")
        phone.get_by_label("Jokers").check()
        phone.get_by_text("More rules").click()
        phone.get_by_label("Ask the table").check()
        phone.reload()
        expect(phone.get_by_role("textbox", name="Player 2")).to_have_value("Ann")
        deal(phone)
        tap(phone, "JOKER=2 3S 4S | 2H 3H 4H")
        press(phone, "Cy lost")
        follow(phone, "Change seats")
        press(phone, "Move seat 2 up", "Add a guest")
        deal(phone)
        tap(phone, "2S 3S 4S")
        expect_status(phone, "2 games are only on this phone")
    expect_saved(phone)
    _, tied, reseated = games_of(club, 2)
    assert (names_in(tied), winner_of(tied)) == (["Cy", "Ann"], "Ann")
    assert (tied["rules"]["jokers"], tied["rules"]["ties"]) == (True, "ask")
    assert names_in(reseated) == ["Ann", "Cy", "Player 3"]
    assert reseated["players"][2]["guest"]
    assert stored(club, reseated) == "2S 3S 4S"
    assert phone.url.endswith(reseated["id"])


def test_typed_names_outlive_the_server_and_other_pages_say_that_they_need_it(hosted, club, phone):
    phone.goto(f"/clubs/{club.id}/seating")
    fill_seats(phone, "Xia", "Yan", "", "")
    with hosted.out_of_reach():
        press(phone, "Deal")
        expect(phone.locator(".own-seating input").first).to_have_value("Xia")
        fill_seats(phone, "Xia", "xia")
        press(phone, "Deal")
        expect_alert(phone, "has two seats")
        fill_seats(phone, "Xia", "Ánn")
        press(phone, "Deal", "Yes, the same")
        tap(phone, "2S 3S 4S")

        from_menu(phone, "Players and date")
        expect_status(phone, "That needs the server")
        count = phone.get_by_role("link", name="1 game is only on this phone")
        needs_server = phone.get_by_role("heading", name="This page needs the server")
        from_menu(phone, "Rules")
        expect(count).to_be_visible()
        phone.goto(f"/clubs/{club.id}/invite")
        expect(needs_server).to_be_visible()
        expect(count).to_be_visible()
        follow(phone, "Back to the table")
        expect_tray(phone, "Ann’s cards")
        from_menu(phone, "Standings")
        expect(needs_server).to_be_visible()
    expect(phone.get_by_role("heading", name="Standings")).to_be_visible()
    _, game = games_of(club, 1)
    assert (names_in(game), stored(club, game)) == (["Xia", "Ann"], "2S 3S 4S")


def test_home_offers_the_home_screen_and_the_servers_pages_come_however_slow(hosted, club, phone):
    phone.add_init_script("navigator.storage.persist = async () => (window.asked = true)")
    phone.goto("/")
    phone.get_by_text("Play with no signal").click()
    expect(phone.get_by_text("Safari may clear a site")).to_be_visible()
    assert phone.evaluate("window.asked")
    manifest = phone.context.new_cdp_session(phone).send("Page.getAppManifest")
    assert (manifest["errors"], manifest["manifest"]["startUrl"]) == ([], f"{hosted.origin}/")

    expect(phone.get_by_role("link", name="History")).to_be_visible()
    club.play(players=["Xia", "Yan"])
    phone.reload()
    expect(phone.get_by_role("link", name="Back to the game")).to_contain_text("Xia")

    # Starting a game waits for the database, for longer than a silent server is waited for.
    path = hosted.app.data_dir / "scorekeeper.db"
    with closing(sqlite3.connect(path, check_same_thread=False)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        release = Timer(2.5, other_program.rollback)
        release.start()
        press(phone, "Start a game")
        release.join()
    expect(phone.get_by_role("img", name="QR code")).to_be_visible()


def test_no_key_code_or_name_is_among_the_kept_files(hosted, club, phone):
    for path in (f"/join/{club.owner_key}", f"/clubs/{club.id}/invite", f"/clubs/{club.id}/move"):
        phone.goto(path)
    phone.goto("/rules")
    kept = kept_files(phone)
    assert any(address.endswith("/pages/game.js") for address in kept)
    everything = str(kept) + phone.evaluate("JSON.stringify(localStorage)")
    assert [s for s in (club.key, club.owner_key, "qr.svg?", "/join/") if s in everything] == []


def test_the_kept_pages_are_accessible_and_in_the_phones_language(hosted, club):
    phone = hosted.visit(club, club.play(G), locale="ru-RU", color_scheme="light")
    with hosted.out_of_reach():
        press(phone, "Сыграть ещё")
        pages = {
            "/": "Нет связи",
            f"/clubs/{club.id}/seating": "Добавить гостя",
            f"/clubs/{club.id}/history": "Сервер недоступен",
            "/unsent": "Они отправятся сами",
        }
        for path, text in pages.items():
            phone.goto(path)
            expect(phone.get_by_text(text)).to_be_visible()
            expect_accessible(phone)
            expect_no_sideways_scroll(phone)


def test_a_later_night_has_its_own_race_podium_and_picture(hosted, club, phone):
    with hosted.out_of_reach():
        phone.clock.set_system_time(datetime.now(UTC) + timedelta(days=3))
        phone = open_anew(phone)
        start_game(phone, "Ann", "Zoë")
        tap(phone, SECOND_WINS)
        phone.reload()
        expect(phone.locator(".race li")).to_have_text(["Zoë 1", "Ann 0"])
        press(phone, "End the night")
        phone.reload()
        expect(phone.get_by_text("Zoë takes the night")).to_be_visible()
        press(phone, "Share the picture")
        with phone.expect_download() as saving:
            follow(phone, "Download")
        assert saving.value.path().read_bytes().startswith(b"\x89PNG")
    assert len(games_of(club, 2)) == 2
