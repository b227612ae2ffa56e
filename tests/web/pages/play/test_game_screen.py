"""The pages and routes that the game screen leads to."""

import json
import re

import pytest

from tests.clients import words
from tests.table import G1, G
from tests.web.people import Person
from tests.web.pressing import Controls

pytestmark = pytest.mark.usefixtures("evening")


def given_to_the_script(page):
    return json.loads(re.search("data-state='(.*?)'", page.text)[1])


def test_a_game_is_abandoned_and_resumed(app, club):
    options, phone = f"/games/{club.play(G1)['id']}/options", Person(app, club)
    assert phone.open(options).press("Abandon the game").game["status"] == "abandoned"
    assert phone.open(options).press("Resume the game").game["status"] == "playing"


def test_a_past_nights_game_is_asked_about_before_it_is_abandoned(app, club, time_machine):
    game = club.play(G)
    time_machine.shift(48 * 3600)
    phone = Person(app, club).open(f"/games/{game['id']}/options")
    form = Controls(phone.page.text.partition("<main")[2]).forms[-1]
    assert form["method"] == "get"
    phone.open(form["action"])
    assert "This changes the result of a past night" in words(phone.page)
    assert club.reread(game)["status"] == "finished"
    assert phone.press("Abandon the game").game["status"] == "abandoned"


@pytest.mark.parametrize("as_rematches", [True, False])
def test_back_to_the_table_leads_to_tonights_latest_game(app, club, as_rematches):
    phone = Person(app, club)
    first = latest = club.play(G)
    for sheet in (G, "2S 3S 4S"):
        rematch = as_rematches and club.ok("POST", f"/games/{latest['id']}/rematch")
        latest = club.go_on(rematch or club.play(), sheet)

    assert club.send(first, {(1, 2): "3H 5H 7H"}, seen=first["version"]).status_code == 200
    assert phone.open(f"/clubs/{club.id}/").game["id"] == latest["id"]


def test_home_offers_the_running_game_and_a_returning_player_taps_their_name(app, club):
    game = club.play(G1)
    phone = Person(app, club).open("/").press("Back to the game")
    assert phone.game["id"] == game["id"]
    who = re.search(r'href="([^"]+)"[^>]*>\s*Whose phone is this', phone.page.text)[1]
    phone.open(who).press("Cy")
    assert phone.game["id"] == game["id"]
    assert given_to_the_script(phone.page)["me"] == game["players"][2]["id"]


def test_the_invite_follows_the_server_to_a_new_address(app, club):
    phone = app.test_client()
    phone.get(f"http://moved.test:8000/join/{club.key}")
    page = phone.get(f"http://moved.test:8000/clubs/{club.id}/invite")
    assert f"http://moved.test:8000/join/{club.key}" in words(page)


def test_the_page_gives_tonights_games_in_the_order_that_numbers_them(phone, club):
    games = [club.play("2 3 4 | 5 6 7", ["Ann", "Bob"])["id"] for _ in range(8)]
    night = given_to_the_script(phone.get(f"/games/{games[0]}"))["club"]["night"]
    assert list(night["counted"]) == games
