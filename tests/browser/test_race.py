"""The night on the screens: the race, the podium, and several tables."""

from playwright.sync_api import expect

from tests.browser.checks import expect_accessible, expect_on_screen
from tests.browser.hosted import FIRST_WINS, SECOND_WINS
from tests.browser.phones import (
    box,
    button,
    correct,
    expect_mode,
    hit,
    press,
    say_who,
    tap,
)
from tests.server import eventually
from tests.table import G1, NAMES, G


def open_tv(phones, club):
    tv = phones.new(f"/join/{club.key}", size=(1280, 720))
    tv.goto(f"/clubs/{club.id}/tv?live=1")
    return tv


def join(phones, club, name):
    """The phone of a player who is new to the club."""
    page = phones.new(f"/join/{club.key}")
    say_who(page, name)
    return page


def race_on(page):
    rows = (
        page.get_by_role("list", name="Tonight’s wins").get_by_role("listitem").all_text_contents()
    )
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


def test_first_to_two_with_a_correction_of_the_deciding_game(phones, club):
    def next_game(sheet):
        return club.go_on(club.ok("POST", f"/games/{game['id']}/rematch"), sheet)

    tv = open_tv(phones, club)
    game = club.play(FIRST_WINS, NAMES[:2])
    phone = phones.at(club, game)
    hit(phone.get_by_role("link", name="Play to 3 wins?"))
    phone.get_by_role("combobox").select_option(label="2 wins")
    press(phone, "Back to my table")
    expect_race(phone, {"Ann": 1, "Bob": 0})

    game = next_game(SECOND_WINS)
    for page in (phone, tv):
        expect_race(page, {"Ann": 1, "Bob": 1})
        expect(page.get_by_text("Ann and Bob need one more")).to_be_visible()
    game = next_game(FIRST_WINS)
    for page in (phone, tv):
        expect_podium(page, "Ann takes the night", "Ann 2 wins", "Bob 1 win")
    expect_accessible(tv)

    correct(phone, 1, 1)
    tap(phone, "AS AH AD")
    press(phone, "Make the change")
    for page in (phone, tv):
        expect_podium(page, "Bob takes the night", "Bob 2 wins", "Ann 1 win")

    game = next_game(FIRST_WINS)
    press(phone, "Play to 4 wins")
    expect(tv.get_by_text("First to 4 wins")).to_be_visible()


def test_two_tables_are_dealt_played_and_ended(phones, club):
    tv = open_tv(phones, club)
    host, bob = (join(phones, club, name) for name in NAMES[:2])
    expect(tv.locator(".arrivals li")).to_have_count(2)
    host.goto(f"/clubs/{club.id}/tables")
    expect_mode(host, "lobby")
    for seat, name in enumerate(NAMES[2:], 3):
        box(host, seat).fill(name)
    press(host, "Several tables")
    tables = [host.get_by_role("group", name=f"Table {n}").get_by_role("button") for n in (1, 2)]
    first, second = (table.all_inner_texts() for table in tables)
    press(host, first[0], second[0])
    plan = [[second[0], *first[1:]], [first[0], *second[1:]]]
    press(host, "No jokers · Change", "Done")
    for table, names in zip(tables, plan, strict=True):
        expect(table).to_have_text(names)
    press(host, "Start game")
    host.wait_for_url("**/games/*")

    wins = dict.fromkeys(NAMES, 0)
    for number, game in enumerate(club.ok("GET", "/games")["games"][::-1], 1):
        table = [player["name"] for player in game["players"]]
        assert table == plan[number - 1]
        for page in (page for name, page in (("Ann", host), ("Bob", bob)) if name in table):
            page.wait_for_url(f"**/games/{game['id']}")
            expect(page.get_by_role("banner")).to_contain_text(f"Table {number}")
        rows = tv.locator("section").nth(number - 1).get_by_role("listitem")
        expect(rows).to_have_text([f"{name} 0" for name in table])
        club.go_on(game, G)
        wins[table[0]] += 1
        expect(rows.first).to_contain_text("1st")
    for page in (host, bob, tv):
        expect_race(page, wins)
    expect_accessible(tv)
    expect(button(host, "Play again")).to_be_in_viewport(ratio=1)
    hit(host.get_by_role("link", name="Next tables"))
    expect(host.get_by_role("heading", name="Who sits where?")).to_be_visible()

    # The podium also reaches someone who waits for a seat, and the lobby says that it is up.
    waiting = join(phones, club, "Ivy")
    press(bob, "End the night")
    expect(host.get_by_text("The night has ended")).to_be_visible()
    headline = " and ".join(name for name in NAMES if wins[name]) + " share the night"
    for page in (bob, waiting, tv):
        expect(page.get_by_role("heading", name=headline)).to_be_visible()


def test_the_podium_breaks_in_on_a_game_that_still_counts(phones, club):
    running, _ = club.play(G1), club.play(FIRST_WINS, ["Eve", "Flo"])
    tv, ann = open_tv(phones, club), phones.of("Ann", club, running)
    club.ok("PATCH", "/nights/tonight", {"ended": True})
    for page in (tv, ann):
        expect_podium(page, "Eve takes the night", "Eve 1 win")
    expect(tv.get_by_role("status")).to_have_text("1 table is still playing")
    expect_accessible(ann)
    press(ann, "Back to my table")
    expect_mode(ann, "entering")
    club.go_on(running, G.removeprefix(G1))
    for page in (tv, ann):
        expect_podium(page, "Ann and Eve share the night", "Ann Eve 1 win")


def test_the_buttons_stay_in_view_with_thirty_two_long_names(phones, club):
    names = [f"{'W' * 38}{number:02}" for number in range(32)]
    for first in range(0, 32, 8):
        game = seat_wins(club, club.play("", names[first : first + 8]), 1)
    page = phones.at(club, game, locale="ru")
    for shown in (".race", ".podium"):
        expect(page.locator(shown)).to_be_visible()
        expect_on_screen(page, ".actions", shown)
        club.ok("PATCH", "/nights/tonight", {"ended": True})
