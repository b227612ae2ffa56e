"""The night on the screens: the race, the podium, and several tables."""

from playwright.sync_api import expect

from tests.browser.checks import expect_accessible
from tests.browser.hosted import FIRST_WINS, SECOND_WINS
from tests.browser.phones import (
    button,
    correct,
    hit,
    press,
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


def test_first_to_two_with_a_correction_of_the_deciding_game(phones, club):
    def next_game(sheet):
        return club.go_on(club.ok("POST", f"/games/{game['id']}/rematch"), sheet)

    tv = open_tv(phones, club)
    game = club.play(FIRST_WINS, NAMES[:2])
    phone = phones.at(club, game)
    hit(phone.get_by_role("link", name="Set a target"))
    phone.get_by_role("combobox").select_option(label="First to 2 wins")
    with phone.expect_navigation():
        press(phone, "Set the target")
    phone.get_by_role("main").get_by_role("link", name="Back to the table").click()
    expect_race(phone, {"Ann": 1, "Bob": 0})

    game = next_game(SECOND_WINS)
    for page in (phone, tv):
        expect_race(page, {"Ann": 1, "Bob": 1})
        expect(page.get_by_text("Ann and Bob need one more")).to_be_visible()
    expect_accessible(phone)
    game = next_game(FIRST_WINS)
    for page in (phone, tv):
        expect_podium(page, "Ann takes the night", "Ann 2 wins", "Bob 1 win")
        expect_accessible(page)

    correct(phone, 1, 1)
    tap(phone, "AS AH AD")
    press(phone, "Make the change")
    for page in (phone, tv):
        expect_podium(page, "Bob takes the night", "Bob 2 wins", "Ann 1 win")

    game = next_game(FIRST_WINS)
    press(phone, "Raise the target to 4")
    expect(tv.get_by_text("First to 4 wins")).to_be_visible()


def test_two_tables_are_dealt_played_and_ended(phones, club):
    tv = open_tv(phones, club)
    host, bob = (join(phones, club, name) for name in NAMES[:2])
    expect(tv.get_by_role("listitem")).to_have_count(2)
    host.goto(f"/clubs/{club.id}/tables")
    host.get_by_label("New names").fill("\n".join(NAMES[2:]))
    expect(host.get_by_text("8 people")).to_be_visible()
    expect_accessible(host)
    with host.expect_navigation():
        press(host, "Deal all the tables")

    wins = dict.fromkeys(NAMES, 0)
    for number, game in enumerate(club.ok("GET", "/games")["games"][::-1], 1):
        table = [player["name"] for player in game["players"]]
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
    with host.expect_navigation():
        hit(host.get_by_role("link", name="Next tables"))
    expect(button(host, "Deal all the tables")).to_be_visible()

    # The podium also reaches those who wait for tables or for a seat.
    waiting = join(phones, club, "Ivy")
    press(bob, "End the night")
    headline = " and ".join(name for name in NAMES if wins[name]) + " share the night"
    for page in (host, bob, waiting, tv):
        expect(page.get_by_role("heading", name=headline)).to_be_visible()


def test_a_game_that_runs_on_takes_the_tv_back_from_the_podium(phones, club):
    running, _ = club.play(G1), club.play(FIRST_WINS, ["Eve", "Flo"])
    tv = open_tv(phones, club)
    expect(tv.get_by_text("Table 1")).to_be_visible()
    club.ok("PATCH", "/nights/tonight", {"ended": True})
    expect_podium(tv, "Eve takes the night", "Eve 1 win")
    running = club.go_on(running, "2H 6S 7S")
    expect(tv.get_by_text("Table 1")).to_be_visible()
    club.go_on(running, G.removeprefix(G1 + " / 2H 6S 7S"))
    expect_podium(tv, "Ann and Eve share the night", "Ann Eve 1 win")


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
    host.get_by_label("New names").fill("\n".join(NAMES[1:]))
    # An empty answer leaves the page as it is while a slow one is awaited.
    host.route("**/tables", lambda route: route.fulfill(status=204))
    with host.expect_response("**/tables"):
        press(host, "Deal all the tables")
    club.play()
    eventually(lambda: host.evaluate("window.heard"))
    assert [way.rsplit("/", 1)[1] for way in host.evaluate("waysOut")] == ["tables"]
    expect(button(host, "Deal all the tables")).to_be_visible()


def test_play_again_stays_in_view_with_thirty_two_long_names(phones, club):
    names = [f"{'W' * 38}{number:02}" for number in range(32)]
    for first in range(0, 32, 8):
        game = seat_wins(club, club.play("", names[first : first + 8]), 1)
    page = phones.at(club, game, locale="ru")
    for name in ("Закончить вечер", "Поделиться картинкой"):
        for each in (name, "Сыграть ещё"):
            expect(button(page, each)).to_be_in_viewport(ratio=1)
        club.ok("PATCH", "/nights/tonight", {"ended": True})
