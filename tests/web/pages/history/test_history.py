"""The history, the standings and the players' pages, read as text."""

import re
from html import unescape

import pytest

from scorekeeper.web.pages.history.history import GAMES_ON_A_PAGE
from tests.clients import Club, InProcess, Phone, words
from tests.history import FIRST_SEAT_WINS, add_games
from tests.table import ANN, G1, NAMES, G
from tests.web.people import Person


@pytest.fixture
def club(app):
    return Club(InProcess(app), timezone="America/New_York")


@pytest.fixture
def read(phone, club):
    return lambda path: words(phone.get(f"/clubs/{club.id}/{path}"))


def page_of(club, name):
    players = club.ok("GET", "/standings")["players"]
    return "players/" + next(player["id"] for player in players if player["name"] == name)


def test_a_new_club_has_empty_pages(read):
    assert "No games yet" in read("history")
    assert "No finished games yet" in read("standings")


def test_ann_is_first_and_dee_last_on_every_page(club, read):
    club.play(G)
    assert "Ann wins 2nd Bob 3rd Cy 4th Dee" in read("games")
    assert "Ann leads After 1 game Wins Win rate 1 Ann 1 win 100% 1 game" in read("standings")
    assert "Places 1st 1 game 2nd 0 games 3rd 0 games 4th 0 games" in read(page_of(club, "Ann"))
    dee = read(page_of(club, "Dee"))
    assert "Places 1st 0 games 2nd 0 games 3rd 0 games 4th 1 game" in dee
    assert "Closest escape" not in dee and "Biggest comeback" not in dee
    assert "Ann leads Dee 1–0" in dee


def test_unfinished_games_are_marked_and_count_nowhere(club, read):
    club.ok("PATCH", f"/games/{club.play(G)['id']}", {"abandoned": True})
    ann = club.play(G1)["players"][0]["id"]
    listed = read("games")
    assert re.search("Tonight .* Still playing Ann Bob Cy Dee .* Abandoned", listed)
    assert "wins" not in listed
    assert "No finished games yet" in read("standings?period=all")
    assert "No finished games yet" in read(f"players/{ann}")


def test_a_tie_for_the_lead_is_shown_as_one(club, read):
    for names in (["Bob", "Cy"], ["Ann", "Cy"]):
        club.play(FIRST_SEAT_WINS, names)
    text = read("standings")
    assert re.search(
        "Ann and Bob share the lead .* =1 Ann 1 win .* =1 Bob 1 win .* 3 Cy 0 wins 0% 2 g", text
    )


def test_the_standings_open_on_tonight_once_it_has_a_result(store, club, read):
    add_games(store, club, [("2020-03-06T19:00:00Z", ["Bob", "Ann"], FIRST_SEAT_WINS)] * 2)
    assert "Bob leads After 2 games" in read("standings")
    club.play(G)
    assert "Ann leads After 1 game" in read("standings")
    assert "Bob leads After 3 games" in read("standings?period=all")


def test_a_game_after_midnight_belongs_to_the_evening_before(store, club, read):
    won = {"Ann": "03-07T02:30", "Bob": "03-07T05:20", "Cy": "03-07T11:00", "Dee": "03-06T10:59"}
    add_games(
        store, club, [(f"2026-{at}:00Z", [n, "Eve"], FIRST_SEAT_WINS) for n, at in won.items()]
    )

    def outline(query=""):
        return " ".join(re.findall(r"\w+day|\d+:\d\d|\w+(?= wins)", read(f"games?{query}")))

    assert outline() == "Saturday 6:00 Cy Friday 12:20 Bob 9:30 Ann Thursday 5:59 Dee"
    assert outline("from=2026-03-06&to=2026-03-06") == "Friday 12:20 Bob 9:30 Ann"
    assert outline("from=2026-03-07&to=") == "Saturday 6:00 Cy"
    assert outline("from=2026-03-06&to=2026-03-01&player=Dee") == "Thursday 5:59 Dee"
    assert outline("from=0001-01-01&to=9999-12-31") == outline()
    assert "No game fits that" in read("history?to=0001-01-01")


def test_older_pages_keep_the_filter(store, club, phone):
    played = [
        (f"{1990 + n // 2}-03-06T19:00:00Z", ["Ann", "Cy" if n % 2 else "Bob"], FIRST_SEAT_WINS)
        for n in range(70)
    ]
    ids = add_games(store, club, played)
    path = f"/clubs/{club.id}/history"
    first = phone.get(f"{path}?player=Cy&from=1991-01-01").text
    second = phone.get(path + unescape(re.search('rel="next" href="(.+?)"', first)[1])).text
    pages = [re.findall(r"/games/(\w+)/sheet", page) for page in (first, second)]
    assert len(pages[0]) == GAMES_ON_A_PAGE
    assert pages[0] + pages[1] == ids[:1:-2]
    assert 'rel="next"' not in second


def test_streaks_and_records_follow_the_date_played(store, club, read):
    comeback = "5 6 7 | 2 3 4 | 8 9 10 / 2 3 4 | K Q J"
    played = {
        1: (["Ann", "Bob"], FIRST_SEAT_WINS),
        5: (["Bob", "Ann"], FIRST_SEAT_WINS),
        3: (["Ann", "Bob", "Cy"], comeback),
        4: (["Bob", "Ann"], FIRST_SEAT_WINS),
        2: (["Ann", "Bob"], "9 10 J | 8 9 K"),
    }
    add_games(store, club, [(f"2026-03-0{day}T19:00:00Z", *game) for day, game in played.items()])
    text = read(page_of(club, "Ann"))
    for fact in (
        "5 games · 3 wins · 60% Luck alone would give about 2 wins",
        "Most wins in a row 3 wins Longest wait for a win 2 games",
        "1st 1st 1st 2nd 2nd 2 games without a win",
        "Best hand Mar 1, 2026 2 3 4 9 points",
        "Closest escape Mar 2, 2026 Survived a tie",
        "Biggest comeback Mar 3, 2026 Won from 9 points behind",
        "Ann leads Bob 3–2 Ann leads Cy 1–0",
    ):
        assert fact in text


def test_a_correction_moves_the_win_on_every_page(club, read):
    game = club.play(G)
    club.send(game, {(3, ANN): "AS AH AD"}, seen=game["version"])
    assert "Bob wins 2nd Ann" in read("games")
    assert "Bob leads" in read("standings")
    assert "1 game · 0 wins" in read(page_of(club, "Ann"))
    assert "Won from 10 points behind" in read(page_of(club, "Bob"))


def test_names_are_shown_as_typed_beside_their_own_figures(club, phone, read):
    names = ["<b>Al</b>", 'Lee, "Jr"', "سارة", "Бабушка 🦈"]
    for _ in range(2):
        club.play(G, names)
    assert "{} wins 2nd {} 3rd {} 4th {}".format(*names) in read("games")
    assert "1 <b>Al</b> 2 wins 100% 2 games" in read("standings")
    for path in (
        "history",
        "games",
        "nights/tonight",
        "records",
        "standings",
        page_of(club, names[0]),
        page_of(club, names[1]),
    ):
        assert "<b>Al" not in phone.get(f"/clubs/{club.id}/{path}").text


def test_the_race_is_bounded_and_its_table_ends_on_the_standings(store, club, phone, read):
    names = [*NAMES, "Ivy", "Joe"]
    add_games(
        store,
        club,
        [("2026-03-06T19:00:00Z", [names[n % 10], "Zed"], FIRST_SEAT_WINS) for n in range(301)],
    )
    page = phone.get(f"/clubs/{club.id}/standings").text
    assert [len(line.split()) for line in re.findall('<polyline points="(.+?)"', page)] == [25] * 8
    assert "301 Mar 6, 2026 31 30 30 30 30 30 30 30" in read("standings")


@pytest.mark.parametrize(
    ("path", "status", "cause"),
    [
        ("history?from=soon", 422, "“soon” is not a date"),
        ("history?to=2026-02-30", 422, "“2026-02-30” is not a date"),
        ("history?cursor=1", 422, "not a cursor"),
        ("history?player=Zed", 404, "no player “Zed”"),
        ("standings?period=week", 422, "this month, this year or all time"),
        ("players/nobody", 404, "no such player"),
    ],
)
def test_a_bad_address_says_what_is_wrong(club, phone, path, status, cause):
    assert cause in words(phone.get(f"/clubs/{club.id}/{path}"), status)


def test_paper_games_imported_today_take_their_place_by_date(club, read):
    club.play(FIRST_SEAT_WINS, ["Bob", "Ann"])
    paper = "game,played_at,round,player,cards\n1,2020-03-06,1,Ann,8 8 9\n1,2020-03-06,1,Bob,J Q K"
    club.ok("POST", "/import", data=paper, content_type="text/csv", key=club.owner_key)
    assert re.search("Tonight .* Bob wins .* Friday, March 6, 2020 Ann wins", read("games"))
    assert "Bob leads After 1 game" in read("standings")
    bob = read(page_of(club, "Bob"))
    assert "The newest is last 2nd 1st" in bob and "Bob and Ann are level at 1–1" in bob


def test_the_lists_read_no_journal(app, club, store):
    club.play(G)
    club.play(players=["Eve", "Fay"])
    phone = Phone(app, club.key)
    lists = [f"/clubs/{club.id}/{page}" for page in ("history", "games", "standings")]
    before = [words(phone.get(address)) for address in lists]
    with store.write() as db:
        db.execute("UPDATE journal SET entries = 'not JSON'")
    assert [words(phone.get(address)) for address in lists] == before
    assert "Ann wins" in before[1] and "Still playing Eve Fay" in before[1]


def test_the_history_is_browsed_by_its_links_and_its_filter(app, club):
    club.play(G)
    club.play(FIRST_SEAT_WINS, ["Eve", "Ann"])
    phone = Person(app, club).open(f"/clubs/{club.id}/history")
    assert "Ann and Eve share the lead" in words(phone.page)
    assert re.findall(r"(\w+) wins", words(phone.press("Games").page)) == ["Eve", "Ann"]
    action, field, dee = re.search(
        r'(?s)"filters" action="(.+?)".*?<select name="(\w+)".*value="(\w+)"[^>]*>Dee<',
        phone.page.text,
    ).groups()
    assert re.findall(r"(\w+) wins", words(phone.open(f"{action}?{field}={dee}").page)) == ["Ann"]
    phone.open(re.search(r"/games/\w+/sheet", phone.page.text)[0])
    assert "Dee 1 game · 0 wins" in words(phone.press("Dee").page)
    ranks = re.findall(r"(=\d) \w+ \d win", words(phone.press("Standings").page))
    assert ranks == ["=1", "=1", "=3", "=3", "=3"]


def test_no_result_is_kept_for_the_back_button(store, club, phone):
    add_games(store, club, [("2020-03-06T19:00:00Z", ["Ann", "Bob"], FIRST_SEAT_WINS)])
    for path in ("history", "games", "standings", "nights/2020-03-06", "records"):
        page = phone.get(f"/clubs/{club.id}/{path}")
        assert (page.status_code, page.cache_control.no_store) == (200, True), path
        # Its script reloads a page that Safari kept all the same.
        assert "pages/history.js" in page.text, path
