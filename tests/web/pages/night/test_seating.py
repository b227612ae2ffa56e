import re
from datetime import timedelta

import pytest

from scorekeeper.services.club import membership
from tests.clients import Phone, words
from tests.table import NAMES, G
from tests.web.people import Person, roster, seated

pytestmark = pytest.mark.usefixtures("evening")


@pytest.fixture
def host(app, club):
    return Person(app, club).seating()


def start(app, **fields):
    phone = Phone(app)
    return phone, phone.post("/start", fields).location


def boxes(person):
    return re.findall(r'name="player-\d" value="([^"]+)"', person.page.text)


def statuses(club):
    return [game["status"] for game in club.ok("GET", "/games")["games"]]


def test_a_club_is_made_once_in_the_browsers_time_zone(app, store):
    phone, seating = start(app, timezone="America/Chicago")
    assert phone.post("/start", {"timezone": "Asia/Tokyo"}).location == seating
    key = re.search(r"/join/([\w-]+)", phone.get(seating).text)[1]
    assert membership.with_key(store, key).club.timezone == "America/Chicago"


def test_a_phone_belongs_to_several_clubs(app, club):
    phone, own = start(app)
    phone.get(f"/join/{club.key}")
    phone.post(f"/clubs/{club.id}/who", {"name": "Ann"})
    assert club.id in phone.post("/start").location
    phone.post(own.replace("seating", "use"))
    assert phone.post("/start").location == own


@pytest.mark.parametrize("typed", [["Ann", "", "Bob", "Cy"], [*NAMES[:3], " ", *NAMES[4:]]])
def test_an_empty_box_is_no_seat(host, club, typed):
    names = [name for name in typed if name.strip()]
    assert seated(host.deal(*typed).game) == roster(club) == names


@pytest.mark.parametrize("typed", [[], ["Ann"]])
def test_with_fewer_than_two_names_guests_fill_up_to_four(host, club, typed):
    game = host.deal(*typed).game
    assert seated(game) == [*typed, *(f"Player {seat}" for seat in range(len(typed) + 1, 5))]
    assert [player["guest"] for player in game["players"]].count(False) == len(typed)
    assert roster(club) == typed


def test_a_guest_counts_in_the_nights_score_and_in_no_other(host, club, outbox):
    club.go_on(club.reread(outbox.start([*NAMES[:3], 4])["game"]), G)
    listed = {
        period: [row["name"] for row in club.ok("GET", f"/standings?period={period}")["players"]]
        for period in ("tonight", "all")
    }
    assert listed == {"tonight": [*NAMES[:3], "Player 4"], "all": NAMES[:3]}
    assert "Player 4" not in words(host.open(f"/clubs/{club.id}/roster").page)


def test_the_guests_of_another_table_stay_for_its_next_game(host, club, outbox):
    club.go_on(club.reread(outbox.start([1, 2, 3, 4])["game"]), G)
    host.deal("Eve", "Flo")
    assert outbox.here == ["Eve", "Flo", *(f"Player {number}" for number in (1, 2, 3, 4))]


def test_a_name_that_a_program_sends_is_a_real_player_beside_any_guest(host, club):
    real = club.play(G, [*NAMES[:3], "Player 4"])["players"][3]
    game = host.seating().deal("Player 4", "", "", "").game
    assert (real["guest"], game["players"][0]["id"]) == (False, real["id"])
    assert seated(game) == ["Player 4", "Player 2", "Player 3", "Player 5"]


def test_guests_and_erased_names_are_in_each_phones_language(app, host, club):
    russian = Person(app, club, language="ru")
    game = club.go_on(host.deal("Ann").game, G)
    owner = Phone(app, club.owner_key, language="ru")
    owner.post(f"/clubs/{club.id}/roster/{game['players'][0]['id']}/erase")
    for phone, own, other in (
        (host, ("Player 3", "Former player 1"), "грок 3"),
        (russian, ("Игрок 3", "Бывший игрок 1"), "layer"),
    ):
        sheet = words(phone.get(f"/games/{game['id']}/sheet"))
        assert all(name in sheet for name in own)
        assert other not in sheet
    assert "was erased" in words(host.seating().deal("Bob", "former player 1").page, 422)


def test_the_same_form_twice_is_one_game_and_another_phones_is_asked_about(app, host, club):
    slow, form = Person(app, club).seating(), host.page
    game = club.go_on(host.deal("Ann", "Bob").game, "2 3 4")
    host.page = form
    assert host.deal("Ann", "Bob").game == game
    assert "A game is running with Ann and Bob" in words(slow.deal("Ann", "Cy").page, 409)
    assert boxes(slow) == ["Ann", "Cy"]
    assert slow.press("Back to the game").game == game


def test_a_refused_seating_keeps_the_names(host):
    assert "Ann has two seats" in words(host.deal("Ann", "Bo", "ann").page, 422)
    assert boxes(host) == ["Ann", "Bo", "ann"]


@pytest.mark.parametrize(("answer", "name"), [("Yes", "Пётр"), ("No", "Петр")])
def test_a_name_spelt_almost_as_a_regulars_is_asked_about(host, club, answer, name):
    club.play("2 3 4 | 5 6 7", ["Ann", "Пётр"])
    assert "already has Пётр" in words(host.seating().deal("Ann", "Петр").page, 409)
    assert seated(host.press(answer).game) == ["Ann", name]


def test_a_running_game_is_left_to_its_table_or_given_up_when_asked(host, club):
    host.deal("Ann", "Bob").seating().deal("Cy", "Dee").seating().deal("Eve", "Flo")
    assert "with Ann, Bob, Cy and Dee." in words(host.seating().deal("Ann", "Cy").page, 409)
    again = host.press("Abandon it").game
    assert statuses(club) == ["playing", "playing", "abandoned", "abandoned"]
    assert host.open(f"/clubs/{club.id}/").game == again == host.open("/").press("Back to the").game


def test_no_table_of_guests_is_dealt_beside_another_unasked(host):
    host.deal()
    assert "A game is running" in words(host.seating().deal().page, 409)


def test_change_seats_deals_the_rematch_and_the_deal_passes_on(host, club):
    game = club.play(G)
    changed = host.open(f"/games/{game['id']}").press("Change players").deal("Eve").game
    assert (seated(changed), changed["dealer"]) == (["Eve", *NAMES[1:4]], 2)
    assert club.ok("POST", f"/games/{game['id']}/rematch") == changed


def test_four_after_six_play_the_usual_deal_again(host, club):
    six = club.ok(
        "PATCH", f"/games/{club.play(players=NAMES[:6])['id']}", {"left": [2, 3, 4, 5, 6]}
    )
    assert host.seating(f"?after={six['id']}").deal(*NAMES[:4]).game["rules"]["deal"] == "classic"


def test_eight_seats_reshuffle_whatever_the_hidden_choice(host):
    assert host.deal(*NAMES).game["rules"]["deal"] == "reshuffle"


@pytest.mark.parametrize("how", ["retire", "erase"])
def test_a_retired_or_erased_player_has_no_seat_until_he_takes_one(
    app, host, club, how, time_machine
):
    cy, game = Person(app, club, "Cy"), club.play(G)
    Phone(app, club.owner_key).post(f"/clubs/{club.id}/roster/{game['players'][2]['id']}/{how}")
    assert boxes(host.seating(f"?after={game['id']}")) == ["Ann", "Bob", "Dee"]
    assert seated(club.ok("POST", f"/games/{game['id']}/rematch")) == ["Ann", "Bob", "Dee"]
    time_machine.shift(timedelta(days=7))
    cy.open(f"/clubs/{club.id}/")
    assert boxes(host.seating()) == ["Ann", "Bob", "Dee"]
    cy.open(f"/join/{club.key}").press("Join", name="Cy")
    assert boxes(host.seating()) == ["Ann", "Bob", "Dee", "Cy"]
