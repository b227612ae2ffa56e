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


def test_a_guest_counts_in_the_nights_score_and_in_no_other(host, club):
    club.go_on(host.deal(*NAMES[:3], button="Add a guest").deal().game, G)
    listed = {
        period: [row["name"] for row in club.ok("GET", f"/standings?period={period}")["players"]]
        for period in ("tonight", "all")
    }
    assert listed == {"tonight": [*NAMES[:3], "Player 4"], "all": NAMES[:3]}
    assert "Player 4" not in words(host.open(f"/clubs/{club.id}/roster").page)


def test_a_name_that_a_program_sends_is_a_real_player_beside_any_guest(host, club):
    real = club.play(G, [*NAMES[:3], "Player 4"])["players"][3]
    game = host.seating().deal("Player 4", "", "", "").game
    assert (real["guest"], game["players"][0]["id"]) == (False, real["id"])
    assert seated(game) == ["Player 4", "Player 2", "Player 3", "Player 5"]


def test_guests_and_erased_names_are_in_each_phones_language(app, host, club):
    russian = Person(app, club, language="ru").seating()
    game = club.go_on(russian.deal("Ann", button="Сдать").game, G)
    owner = Phone(app, club.owner_key, language="ru")
    owner.post(f"/clubs/{club.id}/roster/{game['players'][0]['id']}/erase")
    for phone, own, other in (
        (host, ("Player 3", "Former player 1"), "грок 3"),
        (russian, ("Игрок 3", "Бывший игрок 1"), "layer"),
    ):
        sheet = words(phone.get(f"/games/{game['id']}/sheet"))
        assert all(name in sheet for name in own)
        assert other not in sheet
    rematch = host.seating(f"?after={game['id']}").deal().game
    assert rematch["players"][1]["id"] == game["players"][2]["id"]


def test_the_same_seats_from_two_taps_or_two_phones_make_one_game(app, host, club):
    slow = Person(app, club).seating()
    game = club.go_on(host.deal("Ann", "Bob").game, "2 3 4")
    assert slow.deal("Ann", "Bob").game == game


def test_a_refused_seating_keeps_the_names(host):
    assert "Ann has two seats" in words(host.deal("Ann", "Bo", "ann").page, 422)
    assert boxes(host) == ["Ann", "Bo", "ann"]


@pytest.mark.parametrize(("answer", "name"), [("Yes", "Пётр"), ("No", "Петр")])
def test_a_name_spelt_almost_as_a_regulars_is_asked_about(host, club, answer, name):
    club.play("2 3 4 | 5 6 7", ["Ann", "Пётр"])
    assert "already has Пётр" in words(host.seating().deal("Ann", "Петр").page, 409)
    assert seated(host.press(answer).game) == ["Ann", name]


def test_a_box_points_at_its_player_through_a_rename(app, host, club):
    bob = club.play(G)["players"][1]["id"]
    host.seating()
    club.ok("PATCH", f"/players/{bob}", {"name": "Robert"})
    assert seated(host.deal().game) == ["Ann", "Robert", "Cy", "Dee"]
    assert "Bob" not in roster(club)


def test_going_back_to_mend_a_name_mends_the_running_game(host, club):
    seating = host.page
    first = club.go_on(host.deal("Ann", "Bbo", "Cy").game, "2 3 4")
    host.page = seating
    assert "A game is running with Ann, Bbo and Cy" in words(
        host.deal("Ann", "Bob", "Cy").page, 409
    )
    game = host.press("Put these names").game
    assert (game["id"], seated(game), game["players"][0]["total"]) == (first["id"], NAMES[:3], 9)
    assert (roster(club), statuses(club)) == (NAMES[:3], ["playing"])


def test_a_running_game_can_be_given_up_or_left_to_its_table(host, club):
    host.deal()
    assert "A game is running" in words(host.seating().page)
    assert seated(host.deal("Ann").press("Deal for another").game)[1] == "Player 5"
    host.seating().deal("Ann", "Bob").press("Abandon it")
    assert statuses(club) == ["playing", "abandoned", "playing"]


def test_the_same_people_can_leave_a_game_unfinished_and_deal_again(host, club):
    dead = club.play("2 3 4")
    again = host.seating().deal(*NAMES[:4]).game
    assert again["id"] != dead["id"]
    assert host.open(f"/clubs/{club.id}/").game == again == host.open("/").press("Back to the").game


def test_seats_that_were_overtaken_by_play_again_are_kept(host, club):
    game = club.play("2 3 4 | 5 6 7", ["Ann", "Bob"])
    host.seating(f"?after={game['id']}")
    club.ok("POST", f"/games/{game['id']}/rematch")
    assert "A game is running" in words(host.deal("Ann", "Cy").page, 409)
    assert boxes(host) == ["Ann", "Cy"]


def test_eight_seats_reshuffle_whatever_the_hidden_choice(host):
    assert host.deal(*NAMES).game["rules"]["deal"] == "reshuffle"


def test_from_six_seats_to_four(app, host, club):
    six = club.play(players=NAMES[:6])
    for eaten in (1, 3, 4, 5, 6):
        low = iter(["2 3 4", "2 3 5", "2 3 6", "2 3 7", "4 5 6"])
        hands = ["A A A" if seat == eaten else next(low) for seat in six["waiting_for"]]
        six = club.go_on(six, " | ".join(hands))
    Person(app, club, "Gus")
    game = host.seating(f"?after={six['id']}").press("Back to four").deal().game
    assert seated(game) == ["Bob", "Gus", "Eve", "Flo"]
    assert game["rules"]["deal"] == "classic"
    # Ann dealt the six, so Bob was announced.
    assert seated(game)[game["dealer"] - 1] == "Bob"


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
    assert boxes(host.seating()) == []
    cy.open(f"/join/{club.key}").press("Join", name="Cy")
    assert boxes(host.seating()) == ["Cy"]
