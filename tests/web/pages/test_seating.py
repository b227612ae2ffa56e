import re

from scorekeeper.services import membership
from tests.clients import Phone


def start(app, **fields):
    phone = Phone(app)
    return phone, phone.post("/start", fields).location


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


def test_two_taps_on_deal_make_one_game(app):
    phone, seating = start(app)
    names = {"seats": 2, "player-0": "Ann", "player-1": "Bob"}
    assert phone.post(seating, names).location == phone.post(seating, names).location


def test_a_refused_seating_keeps_the_names(app):
    phone, seating = start(app)
    page = phone.post(seating, {"seats": 3, "player-0": "Ann", "player-1": "Bo", "player-2": "ann"})
    assert (page.status_code, "Ann has two seats" in page.text) == (422, True)
    assert re.findall(r'name="player-\d" value="(\w+)"', page.text) == ["Ann", "Bo", "ann"]


def test_seats_that_were_overtaken_by_play_again_are_kept(app, club):
    game, seating = club.play("2 3 4 | 5 6 7", ["Ann", "Bob"]), f"/clubs/{club.id}/seating"
    club.ok("POST", f"/games/{game['id']}/rematch")
    names = {"seats": 2, "player-0": "Ann", "player-1": "Cy"}
    page = Phone(app, club.key).post(f"{seating}?after={game['id']}", names)
    assert (page.status_code, 'value="Cy"' in page.text) == (409, True)
    assert f'action="{seating}"' in page.text


def test_eight_seats_reshuffle_whatever_the_hidden_choice(app, club):
    seating = f"/clubs/{club.id}/seating"
    Phone(app, club.key).post(seating, {"seats": 8, "deal": "classic"})
    (game,) = club.ok("GET", "/games")["games"]
    assert (game["rules"]["deal"], game["players"][7]["name"]) == ("reshuffle", "Player 8")
