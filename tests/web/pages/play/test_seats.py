"""The pages that change who sat at a game, and when."""

import pytest

from tests.clients import words
from tests.table import G1, NAMES, G
from tests.web.people import Person, seated

pytestmark = pytest.mark.usefixtures("evening")


def at_seat(app, club, game, seat):
    return Person(app, club).open(f"/games/{game['id']}/seats/{seat}")


def waiting(app, club):
    return words(Person(app, club).open(f"/clubs/{club.id}/lobby").page).partition("for a seat")[2]


def test_someone_takes_over_and_that_is_undone(app, club):
    game = club.play(G1)
    Person(app, club, "Eve")
    phone = at_seat(app, club, game, 2).press("Eve")
    assert "Eve has the seat of Bob" in words(phone.page)
    assert club.reread(game)["players"][1] | {"id": ""} == game["players"][1] | {
        "id": "",
        "name": "Eve",
    }
    assert waiting(app, club).startswith(" Watch")
    assert seated(phone.press("Undo").game) == NAMES[:4]
    assert waiting(app, club).startswith(" Eve Watch")


@pytest.mark.parametrize(("how", "first"), [("all-night", "Dee"), ("takes-over", "Player 4")])
def test_a_guest_is_named_for_the_night_or_replaced_in_one_game(app, club, how, first):
    one = club.go_on(Person(app, club).seating().deal().game, G)
    two = club.ok("POST", f"/games/{one['id']}/rematch")
    at_seat(app, club, two, 4).press("Give the seat", name="Dee", how=how)
    assert [seated(club.reread(game))[3] for game in (one, two)] == [first, "Dee"]


def test_a_name_that_has_a_seat_is_refused_and_kept(app, club):
    phone = at_seat(app, club, club.play(), 1).press("Give the seat", name="bob")
    assert "Bob has two seats" in words(phone.page, 422)
    assert 'value="bob"' in phone.page.text


def test_going_home_and_taking_it_back_without_a_script(app, club):
    game = at_seat(app, club, club.play("2 3 4 | 5 6 7 | 8 9 10"), 4).press("Went home").game
    assert game["left"] == [4]
    phone = at_seat(app, club, club.go_on(game, "2 3 4"), 4).press("Dee has not gone")
    assert "Round 1 would be open again, with Dee back in" in words(phone.page, 409)
    assert phone.press("Replay").game["waiting_for"] == [4]


def test_a_finished_game_is_dated_on_the_clubs_clocks_with_its_guests(app, club):
    phone = Person(app, club)
    game = club.go_on(phone.seating().deal("Ann").game, G)
    phone.open(f"/games/{game['id']}/seats").press("Set the date")
    assert club.reread(game) == game
    phone.open(f"/games/{game['id']}/seats").press("Set the date", played_at="2031-01-01T20:00")
    assert "more than a day ahead" in words(phone.page, 422)
    phone.press("Set the date", played_at="2026-09-11T20:00")
    dated = club.reread(game)
    assert (dated["played_at"], seated(dated)) == ("2026-09-11T20:00:00Z", seated(game))
    assert dated["players"][1]["id"] != game["players"][1]["id"]


def test_someone_who_was_eaten_goes_home_and_is_not_dealt_in_again(app, club):
    phone = at_seat(app, club, club.play(G1), 4).press("Went home")
    game = club.go_on(phone.game, G.removeprefix(G1))
    assert game["left"] == []
    assert seated(phone.seating(f"?after={game['id']}").deal().game) == NAMES[:3]
