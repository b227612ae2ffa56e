"""Where the practice game opens, what it leaves behind, and how a real deal ends it."""

import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.checks import boxes, expect_on_screen
from tests.browser.phones import (
    box,
    button,
    by_keyboard,
    expect_mode,
    expect_stored,
    hit,
    kept_on,
    key,
    middle,
    next_round,
    press,
    say_who,
    stored,
    tap,
    wait_for_script,
)
from tests.browser.scenes.practice import held, lay, walk
from tests.table import NAMES

ALL_THAT_IS_KEPT = """async () =>
    [{ ...localStorage }, { ...sessionStorage }, await indexedDB.databases()]"""
MARK = "window.isSamePage = true"


def in_the_lobby(phones, club, name="Ann"):
    page = phones.new(f"/join/{club.key}")
    wait_for_script(page)
    say_who(page, name)
    expect_mode(page, "arrived")
    return page


def start_practice(page):
    press(page, "Try a practice game")
    expect_practice(page)


def expect_practice(page):
    expect(page.locator("[data-held]")).to_have_count(6)
    expect(page.get_by_role("banner")).to_contain_text("Practice")


def play_through(page):
    for _ in range(2):
        lay(page, held(page)[:3])
        hit(next_round(page))
    lay(page, held(page)[:3])
    expect_mode(page, "over")


def all_rows(server):
    (path,) = server.data_dir.glob("*.db")
    with closing(sqlite3.connect(f"file:{path}?mode=ro", uri=True)) as db:
        return list(db.iterdump())


def test_a_stranger_plays_it_through_and_nothing_is_kept_or_asked_for(phones, server):
    before = all_rows(server)
    page = phones.new("/practice?back=/rules")
    expect_practice(page)
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    press(page, "Big keys", "Big keys")
    play_through(page)
    press(page, "Practise again")
    play_through(page)
    assert [address for address in asked if "/static/" not in address] == []
    assert page.evaluate(ALL_THAT_IS_KEPT) == [{}, {}, []]
    assert (page.context.cookies(), all_rows(server)) == ([], before)
    press(page, "I’m ready to play")
    page.wait_for_url("**/rules")


def test_from_the_lobby_it_loads_on_demand_keeps_nothing_and_leads_back(phones, club):
    page = in_the_lobby(phones, club)
    page.evaluate(MARK)
    loaded = "performance.getEntriesByType('resource').filter((e) => /practice[/.]/.test(e.name))"
    assert page.evaluate(f"{loaded}.length") == 0
    before = sorted(kept_on(page))
    start_practice(page)
    expect(page.locator(".seat").first).to_contain_text("Ann")
    expect(page.get_by_label("Menu")).to_be_hidden()
    play_through(page)
    press(page, "Practise again", "Big keys")
    assert sorted(kept_on(page)) == before
    press(page, "Big keys")
    play_through(page)
    press(page, "I’m ready to play")
    expect_mode(page, "arrived")
    assert page.evaluate("isSamePage")
    assert club.ok("GET", "/games")["games"] == []


def test_a_members_page_has_their_name_and_keeps_nothing(phones, club):
    page = in_the_lobby(phones, club)
    page.goto("/healthz")
    before = sorted(kept_on(page))
    page.goto("/practice")
    expect(page.locator(".seat").first).to_contain_text("Ann")
    play_through(page)
    assert sorted(kept_on(page)) == before


def test_a_host_comes_back_to_the_names_that_they_had_typed(phones, club):
    host = phones.new(f"/join/{club.owner_key}")
    host.goto(f"/clubs/{club.id}/seating")
    box(host, 1).fill("Ann")
    start_practice(host)
    press(host, "Leave")
    expect(box(host, 1)).to_have_value("Ann")


@pytest.mark.parametrize("size", [(375, 553), (740, 340), (820, 1180), (1180, 720)])
def test_it_fits_and_no_key_moves_while_the_coach_speaks(phones, club, size):
    pads = []
    for scene, page in walk(phones, club, size=size, locale="ru", reduced_motion="reduce"):
        expect_on_screen(page, ".coach, .held, .tray, .pad, .actions, .leave", scene)
        pads += boxes(page, ".pad")
    assert pads == pads[:1] * 5


def test_leave_escape_and_back_each_end_it(phones, club):
    page = in_the_lobby(phones, club)
    ways = (lambda: press(page, "Leave"), lambda: page.keyboard.press("Escape"), page.go_back)
    page.evaluate("() => { window.pops = 0; addEventListener('popstate', () => pops++) }")
    for number, leave in enumerate(ways, 1):
        start_practice(page)
        leave()
        expect_mode(page, "arrived")
        page.wait_for_function("(number) => pops === number", arg=number)
        expect(page.get_by_label("Menu")).to_be_visible()


def test_the_host_sees_whoever_practises_and_their_deal_takes_over_in_place(phones, club):
    page = in_the_lobby(phones, club)
    page.evaluate(MARK)
    start_practice(page)
    host = phones.new(f"/join/{club.owner_key}")
    host.goto(f"/clubs/{club.id}/seating")
    expect(host.locator(".boxes input").first).to_have_value("Ann")
    lay(page, held(page)[:2])
    game = club.play("", NAMES[:4])
    expect(page.locator("[data-held]")).to_have_count(0)
    expect(page.locator("#slots .card")).to_have_count(0)
    tap(page, "2S 3S 4S")
    expect_stored(club, game, "2S 3S 4S")
    assert page.evaluate("isSamePage")


@pytest.mark.parametrize("where", ["lobby", "page"])
def test_no_tap_that_was_meant_for_it_lands_as_a_real_card(phones, club, where):
    page = in_the_lobby(phones, club)
    page.clock.install()
    if where == "page":
        page.goto("/practice")
        expect_practice(page)
    else:
        start_practice(page)
    spots = [middle(key(page, card)) for card in ("2S", "7H", "KD")]
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 1"))
    game = club.play("", NAMES[:4])
    expect(page.get_by_role("alert")).to_have_text("The real game is starting!")
    # The thumb goes on for longer than the notice would have stayed.
    for spot in spots * 2:
        page.mouse.click(*spot)
        page.clock.run_for(500)
    page.clock.resume()
    page.wait_for_url(f"**/games/{game['id']}")
    expect(page.get_by_role("alert")).to_have_count(0)
    expect_mode(page, "entering")
    expect(page.locator("[data-held], #slots .card")).to_have_count(0)
    assert stored(club, game) == ""


def test_a_running_game_calls_only_a_phone_that_sits_in_it(phones, club):
    seated, onlooker = in_the_lobby(phones, club), in_the_lobby(phones, club, "Zed")
    game = club.play("", NAMES[:4])
    for page in (onlooker, seated):
        page.goto("/practice")
    seated.wait_for_url(f"**/games/{game['id']}")
    play_through(onlooker)


def test_the_keyboard_plays_a_hand(phones):
    page = phones.new("/practice")
    expect_practice(page)
    by_keyboard(*(key(page, card) for card in held(page)[:3]), next_round(page))
    expect(page.get_by_role("heading", level=1)).to_have_text("Round 2 of 3")
    by_keyboard(button(page, "Leave"))
    page.wait_for_url(f"{phones.origin}/")


def test_with_no_server_the_lobby_stays_and_says_so(phones, club):
    page = in_the_lobby(phones, club)
    page.route("**/js/practice/*", lambda route: route.abort())
    press(page, "Try a practice game")
    expect(page.locator("#told")).not_to_be_empty()
    expect_mode(page, "arrived")
