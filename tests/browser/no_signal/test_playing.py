"""A night on one phone with no server, through the manual's nginx with HTTPS."""

import re
from datetime import UTC, datetime, timedelta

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
    release_on,
    start_game,
    upgrade,
    wait_until_kept,
    wait_until_settled,
    winner_of,
)
from tests.browser.phones import (
    box,
    button,
    expect_alert,
    expect_mode,
    expect_saved,
    expect_status,
    expect_tray,
    from_menu,
    hit,
    kept_on,
    press,
    stored,
    tap,
    wait_for_script,
)
from tests.server import eventually
from tests.table import G

LAST_HEARD_AN_HOUR_AGO = """(key) => {
    const time = Date.now() - 3600 * 1000;
    const clocks = { server: time, phone: time };
    localStorage.setItem(key, JSON.stringify({ ...JSON.parse(localStorage.getItem(key)), clocks }));
}"""


def test_games_with_no_server_arrive_once_with_their_times_across_an_upgrade(hosted, club, phone):
    old = release_on(phone)
    times = [datetime.now(UTC) - timedelta(minutes=ago) for ago in (40, 20)]
    with hosted.app_stopped():
        phone.evaluate(LAST_HEARD_AN_HOUR_AGO, f"shark:night:{club.id}")
        phone = open_anew(phone)
        phone.clock.set_system_time(times[0])
        start_game(phone, "Eve", "Zoë")
        tap(phone, FIRST_WINS)
        phone.clock.set_system_time(times[1])
        press(phone, "Play again")
        tap(phone, "8H 9H KH | 2D")
        phone = open_anew(phone)
        press(phone, "Back to the game")
        expect_tray(phone, "Zoë’s cards", "2♦")
        tap(phone, "3D 4D")
        expect_status(phone, "2 games are only on this phone")
        phone.clock.set_system_time(datetime.now(UTC))
        mark = upgrade(hosted.project)
        phone.reload()
        expect_status(phone, "Zoë wins")
        assert release_on(phone) == old
        phone.goto("about:blank")
    phone.goto("/rules")
    *own, _ = games_of(club, 3)
    assert [winner_of(game) for game in own] == ["Eve", "Zoë"]
    for game, at in zip(own, times, strict=True):
        assert abs(datetime.fromisoformat(game["played_at"]) - at) < timedelta(minutes=5)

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
        assert release_on(phone) == mark


def test_a_whole_evening_from_the_lobby_on_a_network_that_hangs_arrives_once(hosted, club, phone):
    with hosted.hanging():
        phone = open_anew(phone)
        expect(phone.get_by_text("No connection. This phone keeps the score")).to_be_visible()
        press(phone, "Start a game")
        fill_seats(phone)
        press(phone, "Cy", "Ann")
        hit(phone.locator(".rules"))
        phone.get_by_label("Jokers").check()
        phone.get_by_label("Ask the table").check()
        press(phone, "Done")
        phone.reload()
        expect(box(phone, 2)).to_have_value("Ann")
        deal(phone)
        tap(phone, "JOKER=2 3S 4S | 2H 3H 4H")
        press(phone, "Cy lost")
        follow(phone, "Change players")
        fill_seats(phone, "Ann")
        press(phone, "Add a guest")
        deal(phone)
        tap(phone, FIRST_WINS)
        expect_status(phone, "2 games are only on this phone")
        press(phone, "End the night")
        expect(phone.get_by_text("Ann takes the night")).to_be_visible()
    expect_saved(phone)
    _, tied, reseated = games_of(club, 3)
    assert (names_in(tied), winner_of(tied)) == (["Cy", "Ann"], "Ann")
    assert (tied["rules"]["jokers"], tied["rules"]["ties"]) == (True, "ask")
    assert (names_in(reseated), stored(club, reseated)) == (["Ann", "Player 2"], FIRST_WINS)
    assert reseated["players"][1]["guest"]
    assert club.ok("GET", "/nights/tonight")["ended"]
    assert phone.url.endswith(reseated["id"])
    expect(phone.get_by_text("Ann takes the night")).to_be_visible()


def test_starting_a_game_with_one_unfinished_asks(hosted, club, phone):
    with hosted.out_of_reach():
        phone = open_anew(phone)
        press(phone, "Start a game")
        fill_seats(phone)
        deal(phone)
        tap(phone, "2S 3S 4S")
        for answer in ("Back to the game", "Abandon it and start again"):
            phone = open_anew(phone)
            press(phone, "Start a game")
            fill_seats(phone, "Ann", "Bob")
            press(phone, "Start game")
            expect_alert(phone, "A game is running with Player 1")
            hit(button(phone.locator(".actions"), answer))
            expect_mode(phone, "entering")
        tap(phone, FIRST_WINS)
        expect(phone.locator(".race")).to_contain_text("Ann 2")
        expect(phone.locator(".race")).not_to_contain_text("Player")
    expect_saved(phone)
    statuses = [game["status"] for game in games_of(club, 2)]
    assert statuses == ["finished", "abandoned", "finished"]
    assert not any(each.get("guest") for each in club.ok("GET", "/nights/tonight")["players"])


def test_the_lobby_outlives_the_server_and_other_pages_say_that_they_need_it(hosted, club, phone):
    phone.goto(f"/clubs/{club.id}/seating")
    wait_for_script(phone)
    fill_seats(phone, "Xia", "Yan")
    with hosted.out_of_reach():
        phone.reload()
        expect(box(phone, 2)).to_have_value("Yan")
        deal(phone)
        tap(phone, "2S 3S 4S")
        from_menu(phone, "Game details")
        expect_status(phone, "That needs the server")
        from_menu(phone, "How to play")
        expect(phone.get_by_role("link", name="1 game is only on this phone")).to_be_visible()
        phone.goto(f"/clubs/{club.id}/standings")
        expect_status(phone, "That needs the server")
        expect_tray(phone, "Yan’s cards")
        from_menu(phone, "Home")
        press(phone, "Back to the game")
    expect_saved(phone)
    _, game = games_of(club, 1)
    assert (names_in(game), stored(club, game)) == (["Xia", "Yan"], "2S 3S 4S")
    from_menu(phone, "Players and club")
    expect(phone.get_by_role("heading", name="This phone")).to_be_visible()


def test_a_page_that_loaded_past_the_worker_is_taken_on_by_it(hosted, phone):
    with phone.expect_event("load"):
        phone.context.new_cdp_session(phone).send("Page.reload", {"ignoreCache": True})
    wait_until_kept(phone)
    with hosted.out_of_reach():
        expect_status(phone, "No connection")
        from_menu(phone, "How to play")
        expect(phone).to_have_url(re.compile("/rules"))


def test_an_invite_opens_the_app_and_its_key_reaches_no_log(hosted, club, phone):
    with hosted.app_stopped():
        phone.goto(f"/join/{club.key}")
        expect_status(phone, "Ann wins No connection")
        assert club.key not in phone.url
        press(phone, "Play again")
    expect_saved(phone)
    logs = {log.name: log.read_text() for log in hosted.nginx.folder.glob("*.log")}
    assert f"POST /clubs/{club.id}/table" in logs["scorekeeper.log"]
    assert [name for name, text in logs.items() if club.key in text] == []


def test_home_offers_the_home_screen_and_is_the_servers_while_it_answers(hosted, club, phone):
    phone.add_init_script("navigator.storage.persist = async () => (window.asked = true)")
    phone.goto("/")
    phone.get_by_text("Play with no signal").click()
    expect(phone.get_by_text("Safari may delete unsent games")).to_be_visible()
    assert phone.evaluate("window.asked")
    manifest = phone.context.new_cdp_session(phone).send("Page.getAppManifest")
    assert (manifest["errors"], manifest["manifest"]["startUrl"]) == ([], f"{hosted.origin}/")

    club.play(players=["Xia", "Yan"])
    phone.reload()
    expect(phone.get_by_role("link", name="Back to the game")).to_contain_text("Xia")


def test_no_key_or_code_is_kept(hosted, club, phone):
    for path in (f"/join/{club.owner_key}", f"/clubs/{club.id}/invite", f"/clubs/{club.id}/move"):
        phone.goto(path)
    phone.goto("/rules")
    kept = kept_files(phone)
    assert any(address.endswith("/pages/live.js") for address in kept)
    pages = [text for address, text in kept.items() if "/static/" not in address]
    everything = str(pages) + str(kept_on(phone))
    assert [s for s in (club.key, club.owner_key, "qr.svg?", "/join/") if s in everything] == []


def test_the_kept_pages_are_accessible_and_in_the_phones_language(hosted, club):
    phone = hosted.visit(club, club.play(G), locale="ru-RU", color_scheme="light")
    with hosted.out_of_reach():
        press(phone, "Сыграть ещё")
        pages = {
            "/": "Вернуться к игре",
            f"/clubs/{club.id}/seating": "Ещё не сохранено",
            f"/clubs/{club.id}/history": "нужен сервер",
            "/unsent": "Эти игры отправятся сами",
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
