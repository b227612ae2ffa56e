from datetime import UTC, datetime, timedelta

import pytest

from scorekeeper.services.club import identify_player, membership
from scorekeeper.services.night import attendance
from scorekeeper.services.night.evening import game_to_return_to, tonight, usual_players
from scorekeeper.store import phones
from scorekeeper.store.phones import Role
from tests.table import NAMES, G


@pytest.fixture
def member(evening, store, club):
    return membership.with_key(store, club.key)


def phone_of(store, member, name):
    identify_player.give_name(store, membership.admit(store, name, member.club, Role.MEMBER), name)
    return membership.of_browser(store, name)[0]


def tables(store, member):
    return {number: table.id for number, table in tonight(store, member).tables.items()}


def test_with_two_games_at_once_each_phone_lands_at_its_own(store, member, club):
    one, two = club.play(players=NAMES[:4]), club.play(players=NAMES[4:])
    night = tonight(store, member)
    assert [night.landing(game["players"][0]["id"]) for game in (one, two)] == [
        one["id"],
        two["id"],
    ]
    assert night.waiting == []


def test_a_phone_whose_whole_table_got_up_lands_at_the_rematch(store, member, club):
    game = club.play(G)
    rematch = club.ok("POST", f"/games/{game['id']}/rematch", {"players": NAMES[4:]})
    assert tonight(store, member).landing(game["players"][0]["id"]) == rematch["id"]


def test_a_running_game_stays_until_most_have_left_it(store, member, club):
    first, second = club.play(), club.play("", ["Dee", "Eve"])
    assert tables(store, member) == {1: first["id"], 2: second["id"]}
    third = club.play("", ["Bob", "Cy"])
    assert tables(store, member) == {1: third["id"], 2: second["id"]}


def test_an_abandoned_game_frees_its_table_and_its_players(store, member, club):
    club.ok("PATCH", f"/games/{club.play()['id']}", {"abandoned": True})
    assert (tables(store, member), len(tonight(store, member).waiting)) == ({}, 4)


def test_every_screen_goes_past_a_game_that_its_players_left_unfinished(store, member, club):
    club.play("2 3 4")
    ann, again = phone_of(store, member, "Ann"), club.play(G)
    night = tonight(store, member)
    assert night.landing(ann.player_id) == night.landing(None) == again["id"]
    assert game_to_return_to(store, ann) is None


def test_a_phone_from_last_week_holds_no_seat_until_it_comes_back(store, member, time_machine):
    def here():
        night = tonight(store, member)
        with store.read() as db:
            seen = phones.players_seen_between(db, member.club.id, night.start, night.end)
        return seen, len(night.waiting)

    ann = phone_of(store, member, "Ann")
    time_machine.shift(timedelta(days=7))
    assert here() == ([], 0)
    attendance.check_in(store, ann)
    assert here() == ([ann.player_id], 1)


def test_the_last_nights_players_are_offered_until_tonight_has_a_game(
    store, member, club, time_machine
):
    def usual():
        with store.read() as db:
            return [p.name for p in usual_players(db, member.club, tonight(store, member))]

    club.play(G)
    club.play("", ["Eve", "Bob"])
    time_machine.shift(timedelta(days=7))
    assert usual() == ["Eve", "Bob", "Ann", "Cy", "Dee"]
    club.play()
    assert usual() == []


def test_the_table_sits_on_past_six_in_the_morning(store, member, club, time_machine):
    time_machine.move_to(datetime(2026, 9, 19, 5, 55, tzinfo=UTC), tick=False)
    game, _ = club.play(), phone_of(store, member, "Eve")
    time_machine.shift(timedelta(minutes=10))
    night = tonight(store, member)
    assert (night.landing(None), [player.name for player in night.waiting]) == (game["id"], ["Eve"])
    time_machine.shift(timedelta(hours=12))
    assert tonight(store, member).landing(None) is None
