import pytest

from tests.clients import body
from tests.table import G

OCTOPUS, TURTLE = {"creature": "🐙", "colour": 1}, {"creature": "🐢", "colour": 2}


def ids(game):
    return [seat["id"] for seat in game["players"]]


def wins(club):
    return {
        row["name"]: (row["games"], row["wins"]) for row in club.ok("GET", "/standings")["players"]
    }


def merge(club, player_id, into_id):
    return club.call("POST", f"/players/{player_id}/merge", {"into": into_id}, key=club.owner_key)


def test_a_renamed_player_keeps_id_seat_and_wins(club):
    game = club.play(G)
    renamed = club.ok("PATCH", f"/players/{ids(game)[0]}", {"name": " Anna "})
    assert renamed == {"id": ids(game)[0], "name": "Anna", "retired": False} | OCTOPUS
    game["players"][0]["name"] = "Anna"
    assert club.reread(game) == game
    assert wins(club)["Anna"] == (1, 1)
    assert ids(club.play(players=["Ann", "anna"]))[1] == ids(game)[0]


def test_a_name_can_change_its_case_alone(club):
    assert club.ok("PATCH", f"/players/{ids(club.play())[0]}", {"name": "ANN"})["name"] == "ANN"


@pytest.mark.parametrize(
    ("name", "cause"),
    [("bob ", "already has a player named Bob"), ("", "empty"), ("a" * 41, "too long")],
)
def test_a_refused_name_changes_nothing(club, name, cause):
    game = club.play()
    answer = club.call("PATCH", f"/players/{ids(game)[0]}", {"name": name})
    assert (answer.status_code, body(answer)["code"]) == (422, "invalid")
    assert cause in body(answer)["detail"]
    assert club.reread(game) == game


def test_robert_turns_out_to_be_bob(club):
    as_bob, as_robert = club.play(G), club.play(G, ["Robert", "Ann", "Cy", "Dee"])
    bob, robert = ids(as_bob)[1], ids(as_robert)[0]
    assert body(merge(club, robert, bob)) == {"id": bob, "name": "Bob", "retired": False} | TURTLE
    as_robert["players"][0] |= {"id": bob, "name": "Bob"} | TURTLE
    assert club.reread(as_robert) == as_robert
    assert wins(club) == {"Ann": (2, 1), "Bob": (2, 1), "Cy": (2, 0), "Dee": (2, 0)}
    assert merge(club, robert, bob).status_code == 404


@pytest.mark.parametrize(("other", "cause"), [(1, "Ann and Bob sat in the same"), (0, "different")])
def test_merges_that_are_refused(club, other, cause):
    game = club.ok("PATCH", f"/games/{club.play()['id']}", {"abandoned": True})
    answer = merge(club, ids(game)[0], ids(game)[other])
    assert answer.status_code == 422
    assert cause in body(answer)["detail"]
    assert club.reread(game) == game
