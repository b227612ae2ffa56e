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
    wait_until_kept,
    wait_until_settled,
    winner_of,
)
from tests.browser.phones import (
    SMALLEST,
    button,
    correct,
    expect_alert,
    expect_saved,
    expect_status,
    expect_tray,
    from_menu,
    launch_options,
    press,
    stored,
    tap,
)
from tests.server import eventually
from tests.table import G


def play_with_a_reload(page, sheet, winner):
    first, second = sheet.split("|")
    begun, *rest = second.split()
    tap(page, f"{first} | {begun}")
    page.reload()
    expect(page.locator("#slots .card")).to_have_count(1)
    tap(page, " ".join(rest))
    expect_status(page, f"{winner} wins")


def play_three_games(page, one, other):
    """Gives their times: twenty minutes apart by the phone's clock, which ends up right."""
    times = [datetime.now(UTC) - timedelta(minutes=ago) for ago in (60, 40, 20)]
    page.clock.set_system_time(times[0])
    start_game(page, one, other)
    play_with_a_reload(page, FIRST_WINS, one)
    for at, sheet, winner in ((times[1], SECOND_WINS, other), (times[2], FIRST_WINS, one)):
        page.clock.set_system_time(at)
        press(page, "Play again")
        play_with_a_reload(page, sheet, winner)
    expect_status(page, "3 games are only on this phone")
    page.clock.set_system_time(datetime.now(UTC))
    return times


def assert_stored_once(games, times, one, other):
    own = [game for game in games if names_in(game) == [one, other]]
    assert [winner_of(game) for game in own] == [one, other, one]
    for game, at in zip(own, times, strict=True):
        assert abs(datetime.fromisoformat(game["played_at"]) - at) < timedelta(seconds=30)


def test_three_games_with_no_server_are_stored_once_with_their_times(hosted, club, phone):
    with hosted.app_stopped():
        phone = open_anew(phone)
        times = play_three_games(phone, "Ann", "Zoë")
    expect_saved(phone)
    games = games_of(club, 4)
    assert len(games) == 4
    assert_stored_once(games, times, "Ann", "Zoë")
    assert games[0]["players"][0]["id"] == games[3]["players"][0]["id"]
    assert phone.url.endswith(games[2]["id"])


def release_on(page):
    """As the page's script and its style sheet each have it."""
    return page.evaluate(
        """() => [document.documentElement.dataset.release ?? "",
            getComputedStyle(document.documentElement).getPropertyValue("--release").trim()]"""
    )


def test_the_same_across_an_upgrade(hosted, club, phone):
    old = release_on(phone)
    with hosted.app_stopped():
        phone = open_anew(phone)
        times = play_three_games(phone, "Ann", "Bob")
        mark = hosted.upgrade()
        phone.reload()
        expect_status(phone, "Ann wins")
        assert release_on(phone) == old
        phone.goto("about:blank")
    phone.goto("/rules")
    assert_stored_once(games_of(club, 4), times, "Ann", "Bob")

    folder = re.search(r"/static/\w+/", phone.content())[0]
    # Chromium can lose a navigation that begins just as one worker takes over from another.
    eventually(lambda: folder in str(list(kept_files(phone))))
    wait_until_settled(phone)
    phone.goto("/")

    def only_the_new_release_is_kept():
        return set(re.findall(r"/static/\w+/", str(kept_files(phone)))) == {folder}

    eventually(only_the_new_release_is_kept)
    with hosted.app_stopped():
        phone = open_anew(phone)
        start_game(phone, "Cy", "Dee")
        assert release_on(phone) == [mark, mark]
        play_with_a_reload(phone, SECOND_WINS, "Dee")
    assert len(games_of(club, 5)) == 5


def test_the_same_for_two_phones_at_once(hosted, club):
    game = club.play(G)
    one, other = hosted.visit(club, game), hosted.visit(club, game)
    with hosted.app_stopped():
        one, other = open_anew(one), open_anew(other)
        times = play_three_games(one, "Ann", "Eve"), play_three_games(other, "Eve", "Bob")
    games = games_of(club, 7)
    assert len(games) == 7
    assert_stored_once(games, times[0], "Ann", "Eve")
    assert_stored_once(games, times[1], "Eve", "Bob")
    assert len({player["id"] for game in games for player in game["players"]}) == 5


def test_two_phones_that_each_played_again_apart_both_get_in(hosted, club):
    game = club.play(FIRST_WINS, players=["Ann", "Bob"])
    phones = hosted.visit(club, game), hosted.visit(club, game)
    with hosted.out_of_reach():
        for page, sheet in zip(phones, (FIRST_WINS, SECOND_WINS), strict=True):
            press(page, "Play again")
            tap(page, sheet)
    (asked,) = eventually(lambda: [p for p in phones if button(p, "Another game").is_visible()])
    press(asked, "Another game")
    assert sorted(map(winner_of, games_of(club, 3))) == ["Ann", "Ann", "Bob"]


def test_a_whole_night_on_a_network_that_hangs(hosted, club, phone):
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
        expect_status(phone, "Ann wins")

        follow(phone, "Change seats")
        press(phone, "Move seat 2 up", "Add a guest")
        deal(phone)
        tap(phone, "2S 3S 4S | 5S 6S 7S")
        correct(phone, 1, 1)
        tap(phone, "2S 3S 8S")
        tap(phone, "QH KH JH / 2D 3D 4D | 2C 3C 5C")
        expect_status(phone, "Ann wins")
        expect_status(phone, "2 games are only on this phone")
    _, tied, reseated = games_of(club, 3)
    assert (names_in(tied), winner_of(tied)) == (["Cy", "Ann"], "Ann")
    assert (tied["rules"]["jokers"], tied["rules"]["ties"]) == (True, "ask")
    assert names_in(reseated) == ["Ann", "Cy", "Player 3"]
    assert reseated["players"][2]["guest"]
    assert stored(club, reseated).startswith("2S 3S 8S | 5S 6S 7S")


def test_a_closed_browser_loses_nothing(hosted, club, driver, tmp_path):
    game = club.play(G)

    def browser():
        viewport = dict(zip(("width", "height"), SMALLEST, strict=True))
        options = launch_options(driver) | {"base_url": hosted.origin, "viewport": viewport}
        return driver.chromium.launch_persistent_context(tmp_path, locale="en-US", **options)

    with browser() as context:
        page = context.new_page()
        page.goto(f"/join/{club.key}")
        page.goto(f"/games/{game['id']}")
        wait_until_kept(page)
        with hosted.out_of_reach():
            page = open_anew(page)
            start_game(page, "Ann", "Bob")
            tap(page, "2S 3S 4S | 8C")
            context.close()
            with browser() as reopened:
                page = reopened.new_page()
                page.goto("/")
                follow(page, "Back to the game")
                expect_tray(page, re.compile("Bob"), "8♣")
                tap(page, "9C KC")
                expect_status(page, "Ann wins")
    with browser() as context:
        page = context.new_page()
        page.goto("/")
        assert winner_of(games_of(club, 2)[1]) == "Ann"


def test_other_pages_say_that_they_need_the_server_and_count_the_games(hosted, club, phone):
    with hosted.out_of_reach():
        press(phone, "Play again")
        tap(phone, "2S 3S 4S")
        from_menu(phone, "Rules")
        expect(phone.get_by_role("link", name="1 game is only on this phone")).to_be_visible()
        phone.goto(f"/clubs/{club.id}/history")
        expect(phone.get_by_role("heading", name="This page needs the server")).to_be_visible()
        expect(phone.get_by_role("link", name="1 game is only on this phone")).to_be_visible()
        follow(phone, "Back to the table")
        expect_tray(phone, re.compile("Bob"))
        from_menu(phone, "Standings")
        expect(phone.get_by_role("heading", name="This page needs the server")).to_be_visible()
    expect(phone.get_by_role("heading", name="Standings")).to_be_visible()
    assert stored(club, games_of(club, 1)[1]) == "2S 3S 4S"


def test_names_typed_on_the_servers_seating_outlive_its_going(hosted, club, phone):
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
        tap(phone, FIRST_WINS)
    assert names_in(games_of(club, 2)[1]) == ["Xia", "Ann"]


def test_an_online_phone_gets_the_servers_page_however_slow(hosted, club, phone):
    phone.goto("/")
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
    with hosted.out_of_reach():
        phone.goto(f"/clubs/{club.id}/invite")
        expect(phone.get_by_role("heading", name="This page needs the server")).to_be_visible()


def test_home_asks_to_keep_the_storage_and_offers_the_home_screen(hosted, club, phone):
    phone.add_init_script("navigator.storage.persist = async () => (window.asked = true)")
    phone.goto("/")
    phone.get_by_text("Play with no signal").click()
    expect(phone.get_by_text("Safari may clear a site")).to_be_visible()
    assert phone.evaluate("window.asked")
    manifest = phone.context.new_cdp_session(phone).send("Page.getAppManifest")
    assert (manifest["errors"], manifest["manifest"]["startUrl"]) == ([], f"{hosted.origin}/")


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
        for sheet in (FIRST_WINS, SECOND_WINS):
            press(phone, "Play again")
            tap(phone, sheet)
        phone.reload()
        expect(phone.locator(".race li")).to_have_text(["Zoë 2", "Ann 1"])
        press(phone, "End the night")
        phone.reload()
        expect(phone.get_by_text("Zoë takes the night")).to_be_visible()
        press(phone, "Share the picture")
        with phone.expect_download() as saving:
            follow(phone, "Download")
        assert saving.value.path().read_bytes().startswith(b"\x89PNG")
    assert len(games_of(club, 4)) == 4
