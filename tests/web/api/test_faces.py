"""Faces, as a program sees them."""

import pytest

from tests.clients import Club, body
from tests.formats.files import send
from tests.table import NAMES, G

PENGUIN = {"creature": "🐧", "colour": 8}


def faces(players):
    return {each["name"]: (each["creature"], each["colour"]) for each in players}


def all_differ(players):
    return all(len({each[part] for each in players}) == len(players) for part in PENGUIN)


def change(club, game, seat, fields):
    return club.call("PATCH", f"/players/{game['players'][seat - 1]['id']}", fields)


def test_a_player_keeps_one_face_in_any_seat_the_night_and_the_standings(club):
    own = faces(club.play(G)["players"])
    assert faces(club.play(G, NAMES[3::-1])["players"]) == own
    for path in ("/nights/tonight", "/standings"):
        assert faces(club.ok("GET", path)["players"]) == own


def test_faces_differ_at_every_table_of_a_large_club(club):
    crowd = [f"Name {letter}" for letter in "ABCDEFGHIJKLMNOPQRSTUVWXYZ"]
    for table in (crowd[:8], crowd[8:16], crowd[16:24], crowd[::4], crowd[::12]):
        assert all_differ(club.play(players=table)["players"])


def test_a_face_changes_a_part_at_a_time_and_in_old_games(club):
    game = club.play(G)
    assert faces([body(change(club, game, 2, {"creature": "🐧"}))]) == {"Bob": ("🐧", 2)}
    assert faces([body(change(club, game, 2, {"colour": 8, "name": "Rob"}))]) == {"Rob": ("🐧", 8)}
    game["players"][1] |= PENGUIN | {"name": "Rob"}
    assert club.reread(game) == game


def test_someone_who_borrows_at_a_table_keeps_their_own_face(club):
    game = club.play(G)
    for seat in (1, 2):
        change(club, game, seat, PENGUIN)
    assert all_differ(club.reread(game)["players"])
    assert faces(club.play(players=["Cy", "Bob"])["players"])["Bob"] == ("🐧", 8)


@pytest.mark.parametrize(
    "fields",
    [
        {"creature": "🦈", "name": "Rob"},
        {"creature": ""},
        {"creature": "🐧🐧"},
        {"colour": 0},
        {"colour": 9},
        {"colour": True},
        PENGUIN | {"name": "Ann"},
    ],
)
def test_a_refused_change_changes_nothing(club, fields):
    game = club.play(G)
    assert body(change(club, game, 2, fields))["code"] == "invalid"
    assert club.reread(game) == game


def test_an_archive_brings_faces_and_leaves_those_of_known_players(club):
    game = club.play(G)
    change(club, game, 2, PENGUIN)
    archive = club.call("GET", "/export.json").data
    empty, other = Club(club.transport), Club(club.transport)
    other.play(players=["Bob", "Zoe"])
    for each in (empty, other):
        send(each, archive)
    assert faces(empty.ok("GET", "/standings")["players"]) == faces(club.reread(game)["players"])
    assert faces(other.ok("GET", "/standings")["players"])["Bob"] == ("🐙", 1)


def test_the_win_rate_is_of_a_player_s_own_games(club):
    for players in (NAMES[:4], NAMES[1:5], NAMES[:4]):
        club.play(G, players)
    rates = {each["name"]: each["win_rate"] for each in club.ok("GET", "/standings")["players"]}
    assert rates == {"Ann": 1, "Bob": pytest.approx(1 / 3), "Cy": 0, "Dee": 0, "Eve": 0}
