"""What a phone is told, and may send, once the database has gone back to a backup."""

import sqlite3
from contextlib import closing

import pytest

from scorekeeper.services.club import membership, ownership
from tests.clients import Club, InProcess
from tests.table import G1, G
from tests.web.outbox import Outbox

pytestmark = pytest.mark.usefixtures("evening")

NOTHING = {"games": [], "deleted": [], "lost": []}


@pytest.fixture
def other(app, club):
    return Outbox(app, club)


@pytest.fixture
def back_up(store):
    """Makes a backup, and gives the function that copies it over the database."""
    with closing(sqlite3.connect(":memory:")) as copy, closing(sqlite3.connect(store.path)) as live:

        def make():
            live.backup(copy)
            return lambda: copy.backup(live)

        yield make


def test_a_move_does_not_land_on_another_history_of_its_version(outbox, other, club, back_up):
    start = outbox.look(club.play())
    restore = back_up()
    seen = outbox.hand(start, "2S 3S 4S")["game"]
    restore()
    theirs = other.hand(start, "KH KD KC")["game"]
    assert theirs["version"] == seen["version"]
    assert outbox.hand(seen, "2S 3S 5S") == {"game": theirs, "saved": False}


def test_a_comparison_names_what_has_changed_and_what_is_lost(outbox, club, back_up):
    same, start = outbox.look(club.play(G)), outbox.look(club.play())
    restore = back_up()
    seen = [same, outbox.hand(start, "2S 3S 4S")["game"], outbox.look(club.play(G1))]
    assert outbox.compare(*seen) == NOTHING
    restore()
    assert outbox.compare(*seen) == NOTHING | {"games": [start], "lost": [seen[2]["id"]]}


def test_a_game_that_the_owner_deleted_is_not_lost(outbox, store, club):
    game = outbox.look(club.play(G))
    ownership.delete_game(store, membership.with_key(store, club.owner_key), game["id"])
    assert outbox.compare(game) == NOTHING | {"deleted": [game["id"]]}


def test_nor_is_a_deal_that_was_undone(outbox, club):
    last = outbox.look(club.play(G))
    game = outbox.deal(last)["game"]
    outbox.move(last, kind="undeal", key="new-1")
    assert outbox.compare(game) == NOTHING | {"deleted": [game["id"]]}
    stream = outbox.phone.get(f"{outbox.url}/events?game={game['id']}&game=other").text
    assert f'"{game["id"]}","lost":false' in stream
    assert '"other","lost":true' in stream


def test_a_rename_reaches_the_phones_copy_and_makes_no_other_history(outbox, club):
    game = outbox.look(club.play(G))
    club.ok("PATCH", f"/players/{game['players'][0]['id']}", json={"name": "Anna"})
    [now] = outbox.compare(game)["games"]
    assert (now["players"][0]["name"], now["marks"]) == ("Anna", game["marks"])


def test_the_marks_that_phones_have_stored_stay_the_same(outbox, club):
    game = outbox.start(["Ann", "Bob"])["game"]
    assert outbox.hand(game, "2S 3S 4S")["game"]["marks"] == ["522a45b3", "b3da1d4e"]


def test_lost_games_come_back_once_with_their_ids_players_and_dates(
    outbox, other, club, back_up, time_machine
):
    restore = back_up()
    first = outbox.start(["Eve", 1, 2])["game"]
    time_machine.shift(600)
    second = outbox.deal(first)["game"]
    restore()
    time_machine.shift(3 * 86400)
    for phone, game in [(outbox, second), (other, first), (other, second), (outbox, first)]:
        answer = phone.resend(game)
        assert answer["ours"]
        for field in ("id", "players", "playedAt", "marks"):
            assert answer["game"][field] == game[field]
    assert [game["id"] for game in club.ok("GET", "/games")["games"]] == [second["id"], first["id"]]


def test_a_deal_whose_answer_was_lost_is_the_game_that_another_phone_resends(
    outbox, other, club, back_up
):
    last = outbox.look(club.play(G))
    restore = back_up()
    game = outbox.deal(last)["game"]
    restore()
    other.resend(game)
    assert outbox.deal(last)["game"]["id"] == game["id"]


@pytest.mark.parametrize(("typed", "is_other"), [(G1, True), ("AS AH AD | KS KH KD", False)])
def test_a_lost_game_that_was_typed_again_is_known_by_its_cards(
    outbox, club, back_up, time_machine, typed, is_other
):
    club.play(G)
    time_machine.shift(86400)
    restore = back_up()
    game = outbox.look(club.play(G))
    restore()
    time_machine.shift(1800)
    again = club.play(typed)
    assert outbox.resend(game)["game"]["id"] == (again if is_other else game)["id"]


def test_an_earlier_game_with_the_same_cards_is_another_game(outbox, club, back_up, time_machine):
    club.play(G)
    time_machine.shift(300)
    restore = back_up()
    game = outbox.look(club.play(G))
    restore()
    assert outbox.resend(game)["game"]["id"] == game["id"]


def test_a_lost_game_that_was_imported_from_paper_is_known_too(outbox, club, back_up):
    restore = back_up()
    game = outbox.look(club.play("2S 3S 4S | 8C 9C KC", players=["Ann", "Bob"]))
    restore()
    sheet = "date,round,player,cards\n2026-09-18,1,Ann,2 3 4\n2026-09-18,1,Bob,8 9 K\n"
    club.ok("POST", "/import", data=sheet, headers={"Content-Type": "text/csv"})
    answer = outbox.resend(game)
    assert (answer["ours"], answer["game"]["imported"]) == (False, True)


def test_an_id_of_another_club_is_never_taken(app, outbox):
    strangers = Club(InProcess(app))
    theirs = Outbox(app, strangers).look(strangers.play(G))
    game = outbox.resend(theirs)["game"]
    assert outbox.resend(theirs)["game"] == game
    assert game["id"] != theirs["id"]
    assert not {each["id"] for each in game["players"]} & {each["id"] for each in theirs["players"]}


def test_the_seat_of_a_lost_player_does_not_go_to_whoever_had_it_before(outbox, club):
    last = outbox.look(club.play(G))
    seats = [*(player["id"] for player in last["players"][:3]), "a00000000000000"]
    assert outbox.deal(last, players=seats, moved=seats[3:], status=422)["seat"] == 4


def test_a_phone_that_joined_after_the_backup_is_told_to_join_again(app, club, back_up):
    restore = back_up()
    late = Outbox(app, club, "Eve")
    game = late.look(club.play(G))
    restore()
    assert late.compare(game) == {"rejoin": True}
    late.compare(status=404)


def test_but_not_one_whose_club_was_deleted(app, store, club):
    phone = Outbox(app, club, "Eve")
    game = phone.look(club.play(G))
    ownership.delete_club(store, membership.with_key(store, club.owner_key))
    assert phone.compare(game, status=404)["code"] == "not_found"


def test_a_phone_is_told_when_the_backup_lacks_its_whole_club(app, club, back_up):
    restore = back_up()
    later = Club(InProcess(app))
    phone = Outbox(app, later, "Eve")
    game = phone.look(later.play(G))
    restore()
    assert phone.compare(game) == {"clubLost": True}
