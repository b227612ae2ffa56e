"""The list of nights, a night's page and the club's records, read as text."""

import re
from html import unescape

import pytest

from scorekeeper.names import GuestName
from scorekeeper.services.club import membership
from scorekeeper.services.play import dealing, moves
from scorekeeper.web.pages.history.history import GAMES_ON_A_PAGE, NIGHTS_ON_A_PAGE
from tests.clients import words
from tests.history import FIRST_SEAT_WINS, add_games
from tests.table import NAMES, G

pytestmark = pytest.mark.usefixtures("evening")


@pytest.fixture
def read(phone, club):
    return lambda path: words(phone.get(f"/clubs/{club.id}/{path}"))


@pytest.fixture
def tell(club):
    return lambda **fields: club.ok("PATCH", "/nights/tonight", fields)


def link(page, text):
    return unescape(re.findall(rf'<a [^>]*href="([^"]+)"[^>]*>\s*{text}', page.text)[-1])


def test_the_history_opens_on_nights_with_champions_or_leaders(store, club, read):
    add_games(store, club, [("2020-03-06T19:00:00Z", [n, "Cy"], FIRST_SEAT_WINS) for n in "AB"])
    club.play(G)
    assert (
        "Tonight · 1 game Ann leads Ann 1 win "
        "Friday, March 6, 2020 · 2 games A and B share the night" in read("history")
    )


def test_earlier_nights_are_a_link_away(store, club, phone):
    years = range(2000, 2001 + NIGHTS_ON_A_PAGE)
    add_games(store, club, [(f"{y}-03-06T19:00:00Z", NAMES[:2], FIRST_SEAT_WINS) for y in years])
    first = phone.get(f"/clubs/{club.id}/history")
    pages = (first, phone.get(link(first, "Earlier nights")))
    assert [int(y) for p in pages for y in re.findall(r"nights/(\d+)", p.text)] == [*years][::-1]


def test_a_long_night_leads_on_to_its_older_games(store, club, phone):
    played = [("2020-03-06T19:00:00Z", NAMES[:2], FIRST_SEAT_WINS)] * (GAMES_ON_A_PAGE + 1)
    oldest = add_games(store, club, played)[0]
    older = phone.get(link(phone.get(f"/clubs/{club.id}/nights/2020-03-06"), "Older games"))
    assert re.findall(r"games/(\w+)/sheet", older.text) == [oldest]


def test_a_night_from_its_target_to_its_podium(club, read, tell, time_machine):
    assert "No wins yet" in read("nights/tonight")
    tell(target=2)
    club.play(G)
    club.play("8 9 10 | 8 9 J", ["Bob", "Dee"])
    assert "Ann and Bob share the lead" in read("nights/tonight")
    club.play(G)
    assert "Ann takes the night" in read("nights/tonight")
    assert "Ann takes the night Ann 2 wins Bob 1 win" in read("tv")
    time_machine.shift(86400)
    assert (
        "First to 2 wins Ann 2 wins Bob 1 win Best hand Ann 2 ♠ 3 ♠ 4 ♠ "
        "Closest escape Bob by 1 point Shark’s favourite Dee first out 3 times"
        in read("nights/2026-09-18")
    )


@pytest.mark.parametrize(
    ("count", "named"), [(4, "Ann, Bob, Cy and Dee"), (5, "Ann, Bob, Cy and 2 more")]
)
def test_ties_are_shared_on_the_podium_and_in_the_highlights(
    club, read, time_machine, count, named
):
    for name in NAMES[:count]:
        club.play(FIRST_SEAT_WINS, [name, "Zed" if name == "Ann" else "Yan"])
    time_machine.shift(86400)
    text = read("nights/2026-09-18")
    assert f"{named} share the night" in text
    assert f"Best hand {named} 9 points" in text


def test_a_guest_counts_in_their_night_alone(store, club, read, tell):
    member = membership.with_key(store, club.key)
    game = dealing.start_game(store, member, [GuestName.numbered(1), "Bob"], moves.ChosenRules())
    club.go_on(club.reread({"id": game.id}), FIRST_SEAT_WINS)
    tell(ended=True)
    assert "Player 1 takes the night" in read("nights/tonight")
    assert "Player 1 leads" in read("standings?period=tonight")
    for path in ("standings?period=all", "records", f"players/{game.player_ids[1]}"):
        assert "Player 1" not in read(path)
    assert "leads" not in read("standings?period=all")
    listed = [club.ok("GET", f"/standings?period={p}")["players"] for p in ("tonight", "all")]
    assert [[(p["name"], p["guest"], p["nights_won"]) for p in each] for each in listed] == [
        [("Player 1", True, 1), ("Bob", False, 0)],
        [("Bob", False, 0)],
    ]


def test_each_record_links_to_the_game_that_set_it(store, club, phone, read):
    assert "No finished games yet" in read("records")
    played = [
        ("06T19", ["Ann", "Bob"], "5 6 7 | 8 9 10"),
        ("06T20", ["Ann", "Bob"], "9 10 J | 8 9 K"),
        ("07T19", ["Ann", "Bob", "Cy"], "5 6 7 | 2 3 4 | 8 9 10 / 2 3 4 | K Q J"),
        ("07T20", ["Cy", "Ann"], "2 2 2 | 5 6 7"),
    ]
    ids = add_games(store, club, [(f"2020-03-{at}:00:00Z", *game) for at, *game in played])
    assert (
        "Most wins in a night Ann 2 wins Mar 6, 2020 Most wins in a row Ann 3 wins Mar 7, 2020 "
        "Best hand Cy 2 2 2 6 points Mar 7, 2020 Closest escape Ann Survived a tie Mar 6, 2020 "
        "Biggest comeback Ann Won from 9 points behind Mar 7, 2020" in read("records")
    )
    linked = re.findall(r"games/(\w+)/sheet", phone.get(f"/clubs/{club.id}/records").text)
    assert [ids.index(game_id) for game_id in linked] == [1, 2, 3, 1, 2]


def test_a_game_after_midnight_is_found_by_the_date_on_its_sheet(store, club, phone, read):
    (game,) = add_games(store, club, [("2020-03-07T00:20:00Z", NAMES[:2], FIRST_SEAT_WINS)])
    sheet = phone.get(f"/games/{game}/sheet")
    assert set(re.findall(r"March \d+, 2020", sheet.text)) == {"March 6, 2020"}
    assert "Ann wins" in read("history?from=2020-03-06&to=2020-03-06")


def test_standings_keep_the_night_that_the_games_were_filtered_to(store, club, phone):
    add_games(store, club, [("2020-03-06T19:00:00Z", ["Bob", "Ann"], FIRST_SEAT_WINS)])
    club.play(G)
    games = phone.get(f"/clubs/{club.id}/history?from=2020-03-06&to=2020-03-06")
    text = words(phone.get(link(games, "Standings")))
    assert "Bob leads After 1 game · March 6, 2020 Wins Win rate 1 Bob 1 night won 1 win" in text


@pytest.mark.parametrize(("written", "times"), [("", set()), (" 19:12", {"7:12"})])
def test_a_paper_game_shows_a_time_only_if_it_had_one(club, phone, read, written, times):
    rows = [f"1,2020-03-06{written},1,{hand}" for hand in ("Ann,2 3 4", "Bob,5 6 7")]
    paper = "\n".join(["game,played_at,round,player,cards", *rows])
    club.ok("POST", "/import", data=paper, content_type="text/csv", key=club.owner_key)
    (game,) = club.ok("GET", "/games")["games"]
    sheet = words(phone.get(f"/games/{game['id']}/sheet"))
    for text in (sheet, read("games"), read("nights/2020-03-06")):
        assert set(re.findall(r"\d+:\d\d", text)) == times
