"""The night on the screens: the race, the podium, and several tables."""

import random
from collections import Counter

from playwright.sync_api import expect

from tests.browser.checks import expect_accessible
from tests.browser.phones import (
    button,
    correct,
    expect_alert,
    expect_status,
    expect_tray,
    hit,
    key,
    middle,
    press,
    say_who,
    seat,
    tap,
)
from tests.history import FIRST_SEAT_WINS, random_game
from tests.server import eventually
from tests.table import G1, NAMES, G, hands_of

CROWD = [*NAMES, "Ivy", "Joe", "Kim", "Lou", "Max", "Ned", "Oz", "Pia"]


def open_tv(phones, club):
    tv = phones.new(f"/join/{club.key}", size=(1280, 720))
    tv.goto(f"/clubs/{club.id}/tv?live=1")
    return tv


def join(phones, club, name):
    """The phone of a player who is new to the club."""
    page = phones.new(f"/join/{club.key}")
    page.get_by_label("Your name").fill(name)
    press(page, "Join")
    page.wait_for_url(lambda url: "/who" not in url)
    return page


def race_on(page):
    rows = page.get_by_role("list", name="The race").get_by_role("listitem").all_text_contents()
    return {name: int(wins) for name, wins in map(str.split, rows)}


def expect_race(page, wins):
    eventually(lambda: page.wait_for_timeout(20) or race_on(page) == wins, what=f"the race {wins}")


def expect_podium(page, headline, *steps):
    expect(page.get_by_text(headline, exact=True)).to_be_visible()
    expect(page.get_by_role("list", name="Podium").get_by_role("listitem")).to_have_text(steps)


def seat_wins(club, game, winner):
    """Plays a game of six or more to its end. The higher the seat, the sooner it is eaten."""
    while not game["winner"]:
        hands = {
            (game["round"], each): "2 2 2" if each == winner else f"{each + 2} " * 3
            for each in game["waiting_for"]
        }
        assert club.send(game, hands).status_code == 200
        game = club.reread(game)
    return game


def test_first_to_three_with_six_phones_and_a_correction_of_the_deciding_game(phones, club):
    tv = open_tv(phones, club)
    six = [join(phones, club, name) for name in NAMES[:6]]
    ann, bob = six[:2]
    expect(tv.get_by_role("listitem")).to_have_count(6)
    game = club.play("", NAMES[:6])
    for page in six:
        page.goto(f"/games/{game['id']}")

    wins = dict.fromkeys(NAMES[:6], 0)
    for winner in (1, 2, 1, 2):
        game = seat_wins(club, game, winner)
        wins[NAMES[winner - 1]] += 1
        if sum(wins.values()) == 1:
            hit(ann.get_by_role("link", name="Set a target"))
            ann.get_by_role("combobox").select_option(label="First to 3 wins")
            with ann.expect_navigation():
                press(ann, "Set the target")
            ann.get_by_role("main").get_by_role("link", name="Back to the table").click()
        for page in (*six, tv):
            expect_race(page, wins)
        if sum(wins.values()) == 4:
            for page in (bob, tv):
                expect(page.get_by_text("Ann and Bob need one more")).to_be_visible()
            expect_accessible(bob)
        press(bob, "Play again")
        game = club.reread({"id": eventually(lambda last=game: club.reread(last)["next"])})

    expect(seat(bob, "Ann").get_by_role("img", name="2 wins")).to_be_visible()
    game = seat_wins(club, game, 1)
    for page in (*six, tv):
        expect_podium(page, "Ann takes the night", "Ann 3 wins", "Bob 2 wins")
    for page in (bob, tv):
        expect_accessible(page)

    # Ann goes into the final 24 points better, and 45 against Bob's 12 turns that round.
    correct(bob, 5, 1)
    tap(bob, "AS AH AD")
    expect_alert(bob, "Bob would win instead of Ann")
    press(bob, "Make the change")
    for page in (*six, tv):
        expect_podium(page, "Bob takes the night", "Bob 3 wins", "Ann 2 wins")

    press(ann, "Play again")
    seat_wins(club, club.reread({"id": eventually(lambda: club.reread(game)["next"])}), 3)
    press(ann, "Raise the target to 5")
    expect(tv.get_by_text("First to 5 wins")).to_be_visible()


def test_sixteen_people_play_three_rounds_at_four_tables(phones, club):
    tv = open_tv(phones, club)
    own = {name: join(phones, club, name) for name in CROWD[:4]}
    host, rng, wins, met = own["Ann"], random.Random(16), Counter(), Counter()
    host.goto(f"/clubs/{club.id}/tables")
    host.get_by_label("New names").fill("\n".join(CROWD[4:]))
    expect(host.get_by_text("16 people")).to_be_visible()
    expect_accessible(host)

    for way in ("Mixed", "Mixed", "Leaders together"):
        host.get_by_role("radio", name=way).check()
        with host.expect_navigation():
            press(host, "Deal all the tables")
        games = club.ok("GET", "/games?limit=4")["games"][::-1]
        tables = [[player["name"] for player in game["players"]] for game in games]
        assert sorted(name for table in tables for name in table) == CROWD
        if way == "Mixed":
            met.update((one, other) for t in tables for one in t for other in t if one < other)
        else:
            in_order = [wins[name] for table in tables for name in table]
            assert in_order == sorted(in_order, reverse=True)

        for number, (game, table) in enumerate(zip(games, tables, strict=True), 1):
            for page in (own[name] for name in table if name in own):
                page.wait_for_url(f"**/games/{game['id']}")
                expect(page.get_by_role("banner")).to_contain_text(f"Table {number}")
            rows = tv.locator("section").nth(number - 1).get_by_role("listitem")
            expect(rows).to_have_text([f"{name} 0" for name in table])
            winner = play_out(club, game, rng)
            wins[table[winner - 1]] += 1
            expect(rows.nth(winner - 1)).to_contain_text("1st")
        for page in (*own.values(), tv):
            expect_race(page, {name: wins[name] for name in CROWD})
        expect(button(host, "Play again")).to_be_in_viewport(ratio=1)
        with host.expect_navigation():
            hit(host.get_by_role("link", name="Next tables"))

    assert max(met.values()) == 1
    expect_accessible(tv)


def play_out(club, game, rng):
    """Plays seeded cards. The winner's seat is counted here, from the points alone."""
    points = {"J": 11, "Q": 12, "K": 13, "A": 15}
    while True:
        written, totals = random_game(rng), dict.fromkeys(range(1, 5), 0)
        hands = iter(hands_of(written))
        while len(totals) > 1:
            for each in totals:
                totals[each] += sum(points.get(c[:-1]) or int(c[:-1]) for c in next(hands).split())
            highest = [each for each in totals if totals[each] == max(totals.values())]
            if len(highest) > 1:
                break
            del totals[highest[0]]
        else:
            club.go_on(game, written)
            return next(iter(totals))


def test_ending_the_night_reaches_a_table_that_is_still_playing(phones, club):
    running, finished = club.play(G1), club.play(FIRST_SEAT_WINS, ["Eve", "Flo"])
    playing, done, tv = phones.at(club, running), phones.at(club, finished), open_tv(phones, club)
    expect(playing.get_by_role("banner")).to_contain_text("Table 1")
    press(done, "End the night")
    for page in (playing, done, tv):
        expect_podium(page, "Eve takes the night", "Eve 1 win")
    press(playing, "Finish the game")
    tap(playing, "2H 6S 7S")
    expect(tv.get_by_text("Table 1")).to_be_visible()
    tap(playing, G.removeprefix(G1 + " / 2H 6S 7S"))
    for page in (playing, done, tv):
        expect_podium(page, "Ann and Eve share the night", "Ann Eve 1 win")
    press(done, "Share the picture")
    expect(done.get_by_role("img", name="Ann and Eve share the night")).to_be_visible()


def test_undo_after_ending_the_night_opens_it_and_keeps_the_last_hand(phones, club):
    game = club.play(G.removesuffix("2C 7C 10C"))
    phone = phones.at(club, game)
    tap(phone, "2C 7C 10C")
    press(phone, "End the night")
    eventually(lambda: club.ok("GET", "/nights/tonight")["ended"])
    press(phone, "Undo")
    expect(button(phone, "End the night")).to_be_visible()
    eventually(lambda: not club.ok("GET", "/nights/tonight")["ended"])
    assert club.reread(game)["winner"] == 1


def test_the_podium_reaches_those_who_wait_for_a_seat_or_for_tables(phones, club):
    club.play(G)
    waiting, host = phones.new(f"/join/{club.key}"), phones.new(f"/join/{club.key}")
    say_who(waiting, "Eve")
    host.goto(f"/clubs/{club.id}/tables")
    club.ok("PATCH", "/nights/tonight", {"ended": True})
    for page in (waiting, host):
        expect(page.get_by_role("heading", name="Ann takes the night")).to_be_visible()


# Notes each address that the page sets out for, and whether it has heard of a table.
WATCH_PAGE = """
    window.waysOut = [];
    navigation.addEventListener("navigate", (event) => waysOut.push(event.destination.url));
    window.EventSource = class extends EventSource {
        constructor(address) {
            super(address);
            this.addEventListener("club", ({ data }) => {
                window.heard = JSON.parse(data).tables.length > 0;
            });
        }
    };
"""


def test_news_of_the_deal_does_not_cancel_a_form_that_is_on_its_way(phones, club):
    host = join(phones, club, "Ann")
    host.add_init_script(WATCH_PAGE)
    host.goto(f"/clubs/{club.id}/tables")
    host.get_by_label("New names").fill("\n".join(CROWD[1:8]))
    # An empty answer leaves the page as it is while a slow one is awaited.
    host.route("**/tables", lambda route: route.fulfill(status=204))
    with host.expect_response("**/tables"):
        press(host, "Deal all the tables")
    club.play()
    eventually(lambda: host.evaluate("window.heard"))
    assert [way.rsplit("/", 1)[1] for way in host.evaluate("waysOut")] == ["tables"]
    expect(button(host, "Deal all the tables")).to_be_visible()


def test_a_late_tap_on_play_again_enters_no_card(phones, club):
    game = club.play(G)
    phone = phones.at(club, game)
    expect(button(phone, "End the night")).to_be_visible()
    x, y = middle(button(phone, "Play again"))
    # The page's timers stand still, so the tap comes at the very moment of the other phone's deal.
    phone.evaluate("() => { window.timers = []; setTimeout = (run, ms) => timers.push([run, ms]) }")
    club.ok("POST", f"/games/{game['id']}/rematch", {})
    expect_tray(phone, "Ann’s cards")
    for spot in ((x + 30, y - 20), middle(key(phone, "Q"))):
        phone.mouse.click(*spot)
    expect_tray(phone, "Ann’s cards")
    phone.evaluate("timers.filter(([, ms]) => ms < 1500).forEach(([run]) => run())")
    phone.mouse.click(x + 30, y - 20)
    expect(phone.locator("#slots .card")).to_have_count(1)


def test_a_player_keeps_their_colour_in_another_seat(phones, club):
    def colours(selector):
        script = "found => found.map(each => each.className.match(/colour-\\d/)[0])"
        return phone.eval_on_selector_all(selector, script)

    phone = phones.at(club, club.play(G))
    expect_race(phone, {"Ann": 1, "Bob": 0, "Cy": 0, "Dee": 0})
    in_the_race = colours(".race li")
    club.play(players=NAMES[3::-1])
    expect_tray(phone, "Dee’s cards")
    assert colours(".seat") == in_the_race[::-1]


def test_a_phone_out_of_reach_keeps_the_race_and_ends_the_night(far_phones, wifi, club):
    page = far_phones.at(club, club.play(FIRST_SEAT_WINS, ["Ann", "Bob"]))
    expect_race(page, {"Ann": 1, "Bob": 0})
    wifi.cut()
    for wins in (1, 2):
        press(page, "Play again")
        tap(page, "5S 6S 7S | 2H 2D 3H")
        expect_race(page, {"Ann": 1, "Bob": wins})
    press(page, "End the night")
    expect_podium(page, "Bob takes the night", "Bob 2 wins", "Ann 1 win")
    expect_status(page, "Not saved yet")
    facts = page.locator(".highlights").text_content()

    wifi.mend()
    eventually(lambda: page.wait_for_timeout(50) or club.ok("GET", "/nights/tonight")["ended"])
    page.reload()
    expect_podium(page, "Bob takes the night", "Bob 2 wins", "Ann 1 win")
    expect(page.locator(".highlights")).to_have_text(facts)


def test_a_game_keeps_its_number_when_its_page_is_opened_anew(phones, club):
    games = [club.play(G) for _ in range(8)]
    phone = phones.at(club, games[-1])
    for number, game in enumerate(games, 1):
        phone.goto(f"/games/{game['id']}")
        expect(phone.locator("h1")).to_have_text(f"Game {number} tonight")


def test_play_again_stays_in_view_with_thirty_two_long_names(phones, club):
    names = [f"{'W' * 38}{number:02}" for number in range(32)]
    for first in range(0, 32, 8):
        game = seat_wins(club, club.play("", names[first : first + 8]), 1)
    page = phones.at(club, game, locale="ru")
    for name in ("Закончить вечер", "Поделиться картинкой"):
        for each in (name, "Сыграть ещё"):
            expect(button(page, each)).to_be_in_viewport(ratio=1)
        club.ok("PATCH", "/nights/tonight", {"ended": True})


def test_a_past_nights_result_is_asked_about_before_it_changes(phones, club):
    fields = {"players": ["Ann", "Bob"], "played_at": "2020-03-06T19:00:00Z"}
    game = club.ok("POST", "/games", fields)
    page = phones.at(club, game)
    tap(page, "2S 3S 4S | 5S 6S 7S")
    expect_status(page, "Ann wins")
    expect(button(page, "End the night")).to_have_count(0)
    press(page, "Undo")
    expect_alert(page, "This changes the result of a past night")
    press(page, "Cancel")
    eventually(lambda: page.wait_for_timeout(50) or club.reread(game)["winner"])

    page.goto(f"/games/{game['id']}/options")
    for status in ("finished", "abandoned"):
        with page.expect_navigation():
            press(page, "Abandon the game")
        assert club.reread(game)["status"] == status
