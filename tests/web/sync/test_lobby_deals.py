"""What a phone's lobby deals: new people, guests, several tables, and who waits or has gone."""

import pytest

from tests.clients import Phone
from tests.formats.files import as_csv, rows_of, send
from tests.history import FIRST_SEAT_WINS
from tests.table import NAMES, G
from tests.web.outbox import Outbox
from tests.web.people import roster, seated

pytestmark = pytest.mark.usefixtures("evening")
ONE, TWO = NAMES[:4], NAMES[4:]


def games(club):
    return club.ok("GET", "/games")["games"][::-1]


def finish(club, hands=FIRST_SEAT_WINS):
    for game in games(club):
        if game["status"] == "playing":
            club.go_on(club.reread(game), hands)


def test_a_deal_brings_new_names_and_guests(club, outbox):
    ann = club.play(G)["players"][0]["id"]
    players = club.reread(outbox.start(["ann", "7", 3])["game"])["players"]
    assert [(p["name"], p["guest"]) for p in players] == [
        ("Ann", False),
        ("7", False),
        ("Player 3", True),
    ]
    assert players[0]["id"] == ann


def test_two_phones_that_dealt_apart_share_a_new_player(app, club, outbox):
    outbox.start(["Ann", "Eve"], ago=3600)
    assert Outbox(app, club).start(["eve", "Bob"], latest=0)["ours"]
    assert [seated(game) for game in games(club)] == [["Ann", "Eve"], ["Eve", "Bob"]]
    assert sorted(roster(club)) == ["Ann", "Bob", "Eve"]


def test_games_that_go_up_late_take_their_places_in_the_order_of_play(club, outbox, time_machine):
    time_machine.shift(600)
    outbox.start(["Cy", "Dee"], ago=60)
    first = outbox.start(["Ann", "Bob"], ago=500)["game"]
    outbox.start(["Bob", "Ann"], ago=300, after=first["id"])
    assert [seated(game) for game in games(club)] == [["Ann", "Bob"], ["Bob", "Ann"], ["Cy", "Dee"]]


def test_a_deal_comes_after_a_game_of_a_moment_before(club, outbox, time_machine):
    club.play(G)
    time_machine.shift(0.9)
    outbox.start(["Eve", "Flo"], ago=0.8)
    assert [seated(game)[0] for game in games(club)] == ["Ann", "Eve"]


def test_several_tables_are_dealt_once_in_the_lobbys_order(club, outbox):
    first, again = (outbox.start(TWO, ONE, [1, 2], place=1, key="new-1") for _ in range(2))
    assert first == again
    assert seated(first["game"]) == TWO
    assert [seated(game) for game in games(club)] == [ONE, TWO, ["Player 1", "Player 2"]]
    assert [
        (t["number"], t["game"], t["players"], t["together"]) for t in outbox.club["tables"]
    ] == [
        (number, game["id"], [player["id"] for player in game["players"]], True)
        for number, game in enumerate(games(club), 1)
    ]


@pytest.mark.parametrize(
    ("other", "cause"),
    [
        (["Eve", "ann"], "has two seats"),
        (["Eve", "x" * 41], "too long"),
        ([*TWO, "Ida"], "reshuffle"),
    ],
)
def test_a_fault_at_one_table_deals_none(club, outbox, other, cause):
    assert cause in outbox.start(ONE, other, status=422)["detail"]
    assert games(club) == roster(club) == []


@pytest.mark.parametrize(("more", "covered"), [([], True), ([["Ida", "Jo"]], False)])
def test_the_second_of_two_hosts_is_told_whether_all_have_seats(app, club, outbox, more, covered):
    outbox.start(ONE, TWO)
    answer = Outbox(app, club).start(TWO, ONE, *more, latest=0)
    assert (answer["ours"], answer["covered"], len(games(club))) == (False, covered, 2)


def test_two_hosts_with_different_people_deal_a_table_each(app, club, outbox):
    outbox.start(ONE)
    assert Outbox(app, club).start(TWO, latest=0)["ours"]
    assert [table["number"] for table in outbox.club["tables"]] == [1, 2]


def test_a_rematch_keeps_its_table_and_the_next_round_takes_the_finished_ones(club, outbox):
    def tables():
        return [(t["number"], t["running"], t["together"]) for t in outbox.club["tables"]]

    second = outbox.start(["Cy", "Dee"], ["Ann", "Bob"], ["Eve", "Flo"], place=1)["game"]
    finish(club)
    outbox.deal(second)
    assert tables() == [(1, False, True), (2, True, True), (3, False, True)]
    outbox.start(["Ann", "Eve"], ["Bob", "Flo"])
    assert tables() == [(1, True, True), (2, True, True), (3, True, True)]


def test_a_table_counts_its_own_games_whoever_comes_to_it(club, outbox):
    quick = outbox.start(["Ann", "Bob"], ["Cy", "Dee"])["game"]
    for key in ("new-1", "new-2"):
        finish(club)
        quick = outbox.deal(quick, key)["game"]
    finish(club)
    outbox.start(["Ann", "Cy"], ["Bob", "Dee"])
    assert [(t["number"], t["played"]) for t in outbox.club["tables"]] == [(1, 4), (2, 2)]


def test_the_lobby_tells_who_waits_and_who_has_gone(club, outbox):
    club.play(G)
    club.play("", ["Eve", "Flo"])
    ids = outbox.ids
    outbox.start(["Ann", "Bob"], waiting=["Gus", 5], gone=[ids["Cy"], ids["Eve"]])
    assert outbox.here == ["Ann", "Bob", "Dee", "Eve", "Flo", "Gus", "Player 5"]
    assert outbox.club["gone"] == [ids["Cy"]]


def test_a_deal_of_last_week_shows_nobody_to_be_here(outbox):
    outbox.start(["Ann", "Bob"], waiting=["Cy"], ago=7 * 86400)
    assert outbox.here == []


def test_someone_goes_home_and_comes_back(club, outbox):
    ann = club.play(G)["players"][0]["id"]
    for here, names in ((False, ONE[1:]), (False, ONE[1:]), (True, ONE)):
        outbox.is_here(ann, here)
        assert outbox.here == names


def test_a_late_copy_of_went_home_does_not_undo_the_coming_back(app, club, outbox):
    ann = club.play(G)["players"][0]["id"]
    first = outbox.is_here(ann, False, key="gone")
    Outbox(app, club).is_here(ann, True)
    assert outbox.is_here(ann, False, key="gone") == first
    assert outbox.here == ONE


def test_who_went_home_on_an_earlier_night_is_still_here_tonight(club, outbox):
    ann = club.play(G)["players"][0]["id"]
    outbox.is_here(ann, False, date="2024-03-01")
    assert outbox.here == ONE


def test_a_new_guest_is_a_new_person_whatever_their_number(club, outbox):
    outbox.start([1, 2])
    finish(club)
    assert seated(outbox.start([2, 3], waiting=[1, 5])["game"]) == ["Player 3", "Player 4"]
    assert outbox.here == [f"Player {number}" for number in range(1, 7)]


def test_the_guests_of_a_phone_that_was_out_of_reach_stay_the_same_people(club, outbox):
    first = outbox.start([1, 2], [3, 4], waiting=[5, 6, 7])["game"]
    finish(club)
    outbox.start([1, 3], [4, 5], [2, 6], waiting=[7], after=first["id"])
    assert outbox.here == [f"Player {number}" for number in range(1, 8)]


def test_a_missing_player_is_not_guessed_from_a_game_with_other_seats(club, outbox):
    last = club.play(players=["Ann", "Bob"])
    players = [last["players"][0]["id"], "merged"]
    assert outbox.deal(last, players=players, reseated=True, status=422)["seat"] == 2


def test_a_player_missing_from_another_table_leaves_a_guests_seat(club, outbox):
    club.play(FIRST_SEAT_WINS, ["Eve", "Flo"])
    outbox.start(ONE, others=[{"players": [outbox.ids["Eve"], "merged"], "rules": {}, "dealer": 1}])
    assert [seated(game) for game in games(club)[1:]] == [ONE, ["Eve", "Player 1"]]


def test_an_erased_player_cannot_be_typed_but_keeps_a_game_dealt_before(app, club, outbox):
    last = club.play(G)
    Phone(app, club.owner_key).post(f"{outbox.url}/roster/{last['players'][0]['id']}/erase")
    refused = outbox.start(["Bob", "former player 1"], status=422)
    assert (refused["seat"], "was erased" in refused["detail"]) == (2, True)
    outbox.start(TWO, ["Bob", "Former player 1"], status=422)
    assert seated(outbox.deal(last)["game"])[0] == "Former player 1"
    # A program names its players, and may send back what it was given.
    assert club.play("", ["Former player 1", "Eve"])["players"][0]["id"] == last["players"][0]["id"]


def test_a_deal_whose_sheet_was_imported_first_is_that_game(club, outbox):
    key = "new-mjtk3x0a4fzyo82m"
    send(club, as_csv(rows_of(G, ONE, game=key, played_at="2026-09-18T19:13:03Z")))
    answer = outbox.start(ONE, key=key)
    assert (answer["ours"], answer["game"]["imported"]) == (True, True)
    assert [game["id"] for game in games(club)] == [answer["game"]["id"]]
