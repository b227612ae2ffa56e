"""The pages that change who sat at a game, and when."""

import pytest

from scorekeeper.services.club import roster as club_roster
from scorekeeper.services.club.membership import with_key
from scorekeeper.services.night import evening
from tests.clients import words
from tests.table import G1, NAMES, G
from tests.web.people import Person, roster, seated
from tests.web.pressing import press

pytestmark = pytest.mark.usefixtures("evening")


def at_seat(app, club, game, seat):
    return Person(app, club).open(f"/games/{game['id']}/seats/{seat}")


def waiting(store, club):
    return [player.name for player in evening.tonight(store, with_key(store, club.key)).waiting]


def stored_players(store, club):
    """Each one's id, name and retirement, and whether they are here."""
    everyone = club_roster.everyone(store, with_key(store, club.key))
    return [(p.id, p.name, p.retired, bool(p.arrived_at)) for p in everyone]


def log(phone, game):
    return words(phone.get(f"/games/{game['id']}/sheet"))


def test_someone_takes_over_and_that_is_undone(app, store, club):
    game = club.play(G1)
    Person(app, club, "Eve")
    phone = at_seat(app, club, game, 2).press("Eve")
    assert "Eve has the seat of Bob" in words(phone.page)
    seat = club.reread(game)["players"][1]
    own = {field: seat[field] for field in ("id", "creature", "colour")}
    assert seat == game["players"][1] | own | {"name": "Eve"}
    assert waiting(store, club) == []
    assert seated(phone.press("Undo").game) == NAMES[:4]
    assert waiting(store, club) == ["Eve"]


@pytest.mark.parametrize("taker", ["new", "away", "retired"])
def test_undo_puts_everyone_back_as_they_were_also_when_tapped_twice(app, store, club, taker):
    game, member = club.play(G1), with_key(store, club.key)
    if taker != "new":
        club_roster.add(store, member, "Gsu")
        gsu = club_roster.everyone(store, member)[-1]
        club_roster.set_retired(store, member, gsu.id, taker == "retired")
    before = stored_players(store, club)
    phone = at_seat(app, club, game, 2).press("Give the seat", name="Gsu")
    given = phone.page
    for _ in range(2):
        assert press(phone, given, "Undo").request.path == f"/games/{game['id']}"
        assert stored_players(store, club) == before
    club.go_on(club.reread(game), G.removeprefix(G1))
    assert seated(club.ok("POST", f"/games/{game['id']}/rematch")) == NAMES[:4]


def test_an_undone_newcomer_is_in_no_log_page_or_archive(app, club):
    game = club.play(G1)
    phone = at_seat(app, club, game, 2).press("Give the seat", name="Gsu").press("Undo")
    assert "Seat 2 goes" not in log(phone, game)
    assert "Give it back" not in words(at_seat(app, club, game, 2).page)
    assert "Gsu" not in club.call("GET", "/export.json").text


def test_undo_keeps_a_newcomer_whose_own_phone_has_joined(app, store, club):
    phone = at_seat(app, club, club.play(G1), 2).press("Give the seat", name="Gus")
    Person(app, club, "Gus")
    phone.press("Undo")
    assert waiting(store, club) == ["Gus"]


def test_undo_leaves_a_seat_that_was_given_again(app, club):
    game = club.play(G1)
    phone = at_seat(app, club, game, 2).press("Give the seat", name="Gus")
    at_seat(app, club, game, 2).press("Give the seat", name="Hal")
    assert "given this seat since" in words(phone.press("Undo").page, 422)
    assert seated(club.reread(game))[1] == "Hal"


def test_a_seat_that_is_given_back_leaves_its_stand_in_waiting(app, store, club):
    game = club.play(G1)
    at_seat(app, club, game, 2).press("Give the seat", name="Gus")
    at_seat(app, club, game, 2).press("Give it back to Bob")
    assert (seated(club.reread(game)), waiting(store, club)) == (NAMES[:4], ["Gus"])


def test_a_name_that_was_corrected_can_be_deleted_at_once(app, club):
    game = club.play(G1, ["Ann", "Katya", "Cy", "Dee"])
    phone = at_seat(app, club, game, 2).press("Give the seat", name="Kate")
    phone.press("Delete Katya").press("Delete this player")
    assert roster(club) == ["Ann", "Cy", "Dee", "Kate"]
    assert "Kate lays" in log(phone, game)
    assert "Katya" not in log(phone, game)


@pytest.mark.parametrize("how", ["all-night", "takes-over"])
@pytest.mark.parametrize(
    ("answer", "names"), [("Yes, it’s Пётр", ["Пётр"]), ("No, Петр is", ["Петр", "Пётр"])]
)
def test_a_name_close_to_a_players_is_asked_about(app, store, club, how, answer, names):
    one = club.go_on(Person(app, club).seating().deal().game, G)
    two = club.ok("POST", f"/games/{one['id']}/rematch")
    club_roster.add(store, with_key(store, club.key), "Пётр")
    phone = at_seat(app, club, two, 4).press("Give the seat", name="Петр", how=how)
    assert "The club already has Пётр" in words(phone.page)
    assert club.reread(two) == two
    phone.press(answer)
    first = names[0] if how == "all-night" else "Player 4"
    assert [seated(club.reread(game))[3] for game in (one, two)] == [first, names[0]]
    assert roster(club) == names


def test_a_name_close_to_that_of_someone_at_the_table_is_another_player(app, club):
    game = club.play()
    at_seat(app, club, game, 1).press("Give the seat", name="Rob")
    assert seated(club.reread(game))[:2] == ["Rob", "Bob"]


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
